//! An X server with a folder of its own, for one side's programs.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;

pub struct Desktop {
    _server: Process,
    display: String,
    size: [usize; 2],
    home: TempDir,
}

/// A program that talks in lines, and is ended when this is dropped.
pub struct Process {
    name: String,
    child: Child,
    output: BufReader<ChildStdout>,
}

/// Another executable of this crate.
pub fn sibling(name: &str) -> PathBuf {
    std::env::current_exe().unwrap().with_file_name(name)
}

impl Desktop {
    pub fn new(size @ [width, height]: [usize; 2]) -> Self {
        let home = TempDir::new().unwrap();
        // This describes no sound card.
        fs::write(home.path().join("alsa.conf"), "").unwrap();
        let flags = format!("-displayfd 1 -screen 0 {width}x{height}x24 -nolisten tcp -noreset");
        let mut command = Command::new("Xvfb");
        command.args(flags.split(' ')).arg("-fbdir").arg(home.path()).stderr(Stdio::null());
        let mut server = Process::start(&mut command);
        Self { display: format!(":{}", server.line()), _server: server, size, home }
    }

    /// The working directory of its programs, which also takes their settings and caches.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.home()).env("ALSA_CONFIG_PATH", self.home().join("alsa.conf"));
        for name in
            ["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"]
        {
            command.env(name, self.home());
        }
        for name in ["WAYLAND_DISPLAY", "XMODIFIERS", "MINIFLOW_VALIDATE"] {
            command.env_remove(name);
        }
        // What Miniflow asks of glibc for a software driver.
        command
            .envs([("MALLOC_TRIM_THRESHOLD_", "67108864"), ("MALLOC_MMAP_THRESHOLD_", "1048576")]);
        command.env("DISPLAY", &self.display).env("SDL_VIDEODRIVER", "x11");
        command
    }

    /// Blue, green and red in the middle of the screen.
    pub fn middle_pixel(&self) -> [u8; 3] {
        let dump = fs::File::open(self.home().join("Xvfb_screen0")).unwrap();
        let ([width, height], mut pixel) = (self.size, [0; 3]);
        let from_end = 4 * (width * height / 2 - width / 2) as u64;
        dump.read_exact_at(&mut pixel, dump.metadata().unwrap().len() - from_end).unwrap();
        pixel
    }

    /// The mean blue, green and red of the screen's upper half, and then of its lower half.
    pub fn colors(&self) -> Vec<f64> {
        let dump = fs::read(self.home().join("Xvfb_screen0")).unwrap();
        let count = self.size[0] * self.size[1];
        let pixels = dump[dump.len() - 4 * count..].as_chunks::<4>().0;
        let mean = |half: &[[u8; 4]], channel: usize| {
            half.iter().map(|pixel| f64::from(pixel[channel])).sum::<f64>() / half.len() as f64
        };
        pixels.chunks(count / 2).flat_map(|half| [0, 1, 2].map(|it| mean(half, it))).collect()
    }
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let name = command.get_program().display().to_string();
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            started.unwrap_or_else(|error| panic!("{name}: {error}; try scripts/setup bench"));
        Self { name, output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn line(&mut self) -> String {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        assert!(!line.is_empty(), "{} has ended", self.name);
        line.trim().into()
    }

    pub fn ask(&mut self, number: u32) -> String {
        self.child.stdin.as_mut().unwrap().write_all(format!("{number}\n").as_bytes()).unwrap();
        self.line()
    }

    /// Waits for a game that logs at `info`, to a piped standard error, to show its first frame.
    pub fn wait_until_ready(&mut self) {
        let log = BufReader::new(self.child.stderr.as_mut().unwrap().by_ref());
        let mut lines = log.lines().map_while(Result::ok);
        assert!(lines.any(|line| line.starts_with("info: ready")), "{} has ended", self.name);
    }

    /// The processor time of all its threads.
    pub fn whole_time(&self) -> Duration {
        self.threads().map(|(_, _, time)| time).sum()
    }

    /// The same without the software driver's threads. Those are the rasterisers, and lavapipe's
    /// queue, which has no name and so keeps that of the process.
    pub fn own_time(&self) -> Duration {
        let process = fs::read_to_string(format!("/proc/{}/comm", self.id())).unwrap();
        let own = self.threads().filter(|(id, name, _)| {
            *id == self.id() || !(*name == process || name.starts_with("llvmpipe"))
        });
        own.map(|(_, _, time)| time).sum()
    }

    fn threads(&self) -> impl Iterator<Item = (u32, String, Duration)> {
        fs::read_dir(format!("/proc/{}/task", self.id())).unwrap().filter_map(|entry| {
            let folder = entry.ok()?.path();
            let read = |file| fs::read_to_string(folder.join(file)).ok();
            let time = Duration::from_nanos(read("schedstat")?.split(' ').next()?.parse().ok()?);
            Some((folder.file_name()?.to_str()?.parse().ok()?, read("comm")?, time))
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A player ends with its input. Asked politely, an X server removes its socket.
        drop(self.child.stdin.take());
        // SAFETY: the child has not been waited for, so the number is still its own.
        unsafe { libc::kill(self.id() as i32, libc::SIGTERM) };
        _ = self.child.wait();
    }
}
