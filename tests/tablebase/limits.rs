//! Builds under the limits that a shell or a cluster sets.
#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::{assert_has, files_in};

/// Runs a script in which `$DILARAM` is the program. Gives the exit code and both outputs.
fn shell(home: &Path, script: &str) -> (Option<i32>, String) {
    let mut command = Command::new("bash");
    command.current_dir(home).env("XDG_CACHE_HOME", home).env("DILARAM", env!("CARGO_BIN_EXE_dilaram"));
    let output = command.env("ROOT", env!("CARGO_MANIFEST_DIR")).args(["-c", script]).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_build_that_the_address_space_cannot_hold_is_refused() {
    let home = tempdir().unwrap();
    for limit in ["-v", "-d"] {
        for words in [
            "probe --fen '8/4r3/5Q2/8/8/3K4/1R6/k7 b'",
            "build KRQvKR --threads 2",
            "build KRQvKR --threads 2 --memory 9000",
        ] {
            let (code, said) =
                shell(home.path(), &format!("ulimit {limit} 1000000; \"$DILARAM\" tables {words}"));
            assert_has(&said, "of memory, and can have");
            assert_eq!(code, Some(1), "{said}");
        }
    }
    assert!(files_in(home.path()).is_empty());
    let (_, said) =
        shell(home.path(), "ulimit -v 1000000; \"$DILARAM\" tables probe --fen '8/8/8/3k4/8/1KQ5/8/q7 w'");
    assert_has(&said, "White wins in 20");
}

#[test]
fn the_slurm_script_keeps_within_the_memory_of_its_job() {
    let home = tempdir().unwrap();
    let job = |variables: &str, material: &str| {
        let clean = "unset ${!SLURM_@}; SLURM_ARRAY_TASK_ID=1";
        shell(home.path(), &format!("{clean} {variables} \"$ROOT/slurm/tables\" t 1 {material} --dry-run"))
    };
    for variables in [
        "SLURM_MEM_PER_NODE=200",
        "SLURM_MEM_PER_CPU=200",
        "SLURM_MEM_PER_CPU=100 SLURM_CPUS_PER_TASK=2",
        "SLURM_MEM_PER_CPU=100 SLURM_CPUS_PER_TASK=1 SLURM_CPUS_ON_NODE=2",
    ] {
        assert_has(&job(variables, "KRQvKR").1, "and can have 200.00 MB");
    }
    for variables in ["", "SLURM_MEM_PER_NODE=0"] {
        assert_eq!(job(variables, "KQvKQ").0, Some(0), "{variables}");
    }
}

#[test]
fn a_failed_write_leaves_no_file() {
    let home = tempdir().unwrap();
    let script = "trap '' XFSZ; ulimit -f 4; \"$DILARAM\" tables build KRvK --variant chess --dir .";
    let (code, said) = shell(home.path(), script);
    assert_has(&said, "chess.KRvK.dtw\": File too large");
    assert_eq!((code, files_in(home.path())), (Some(1), Vec::new()));
}
