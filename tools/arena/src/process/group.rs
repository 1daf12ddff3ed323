//! Kills an engine and its child processes when its [`Group`] is dropped or this process dies.

#[cfg(unix)]
pub use unix::Group;
#[cfg(windows)]
pub use windows::Group;

#[cfg(unix)]
mod unix {
    use std::io::{self, Read};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A process group that includes a watchdog shell. The watchdog kills the group when our pipe to it
    /// closes. The system closes the pipe even on SIGKILL, which no signal handler could catch.
    pub struct Group {
        watchdog: Child,
    }

    impl Group {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let mut watchdog = Command::new("/bin/sh")
                .args(["-c", "trap '' HUP INT TERM; echo; read _; kill -s KILL 0"])
                .env_clear()
                .process_group(0)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .map_err(|error| io::Error::other(format!("its watchdog, /bin/sh: {error}")))?;
            let mut greeting = watchdog.stdout.take().expect("it is piped");
            let group = Self { watchdog };
            // Wait for the watchdog's first line. Under an emulator, `spawn` can return before its group
            // exists.
            greeting
                .read_exact(&mut [0])
                .map_err(|_| io::Error::other("its watchdog, /bin/sh, has ended"))?;
            let child = command.process_group(group.watchdog.id().cast_signed()).spawn()?;
            Ok((group, child))
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            // Waiting closes the pipe first.
            let _ = self.watchdog.wait();
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    /// Keeps Ctrl-C from the engine, which would otherwise seem to crash.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job object. The system kills its processes when our handle to it closes.
    pub struct Group {
        _job: Job,
    }

    impl Group {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            job.assign_process(child.as_raw_handle() as isize)?;
            Ok((Self { _job: job }, child))
        }
    }
}
