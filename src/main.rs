//! The `dilaram` binary.

fn main() -> std::process::ExitCode {
    dilaram::run(std::env::args_os().collect(), None)
}
