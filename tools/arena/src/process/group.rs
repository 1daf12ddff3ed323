//! Makes an engine, and whatever it starts, die with its [`Group`] or with this process, even a killed one.

#[cfg(unix)]
pub use unix::Group;
#[cfg(windows)]
pub use windows::Group;

#[cfg(unix)]
mod unix {
    use std::io::{self, Read};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A process group, led by a keeper that kills it when a pipe from us closes. The system closes
    /// that pipe however we end, which no signal handler of ours could promise.
    pub struct Group {
        keeper: Child,
    }

    impl Group {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let mut keeper = Command::new("/bin/sh")
                .args(["-c", "trap '' HUP INT TERM; echo; read _; kill -s KILL 0"])
                .env_clear()
                .process_group(0)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .map_err(|error| io::Error::other(format!("its keeper, /bin/sh: {error}")))?;
            let mut greeting = keeper.stdout.take().expect("it is piped");
            let group = Self { keeper };
            // Under an emulator, `spawn` can return before the keeper's group exists.
            greeting.read_exact(&mut [0]).map_err(|_| io::Error::other("its keeper, /bin/sh, has ended"))?;
            let child = command.process_group(group.keeper.id().cast_signed()).spawn()?;
            Ok((group, child))
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            // Waiting closes the pipe first.
            let _ = self.keeper.wait();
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

    /// A job, whose processes the system kills when our handle to it closes.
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
