//! A game in a real window, on an X server of its own.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Only a failing test waits this long, so it can allow for a very busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// A process that ends with the test, however that ends.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }

    fn terminate(&self) {
        Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status().unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            // Asked politely, an X server removes its socket.
            self.terminate();
            let asked = Instant::now();
            while matches!(self.0.try_wait(), Ok(None)) && asked.elapsed().as_secs() < 2 {
                std::thread::sleep(Duration::from_millis(5));
            }
            _ = (self.0.kill(), self.0.wait());
        }
    }
}

/// Tries until `attempt` gives something.
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub struct Desktop {
    _server: Process,
    display: String,
    home: TempDir,
}

impl Desktop {
    /// A screen of 1280 × 800, with no window manager.
    pub fn new() -> Self {
        Self::with_flags(&[])
    }

    /// The X server gets these flags too, and runs in [`Self::home`].
    pub fn with_flags(flags: &[&str]) -> Self {
        let (home, mut command) = (TempDir::new().unwrap(), Command::new("Xvfb"));
        command.args("-displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset".split(' '));
        command.args(flags).current_dir(home.path());
        let mut server = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        // This describes no sound card, so a test is never heard.
        std::fs::write(home.path().join("alsa.conf"), "").unwrap();
        Self { _server: server, display: format!(":{}", number.trim()), home }
    }

    /// The working directory, and the folder of all settings.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.home()).env_remove("WAYLAND_DISPLAY").env_remove("XMODIFIERS");
        command.envs([
            ("DISPLAY", &*self.display),
            ("SDL_VIDEODRIVER", "x11"),
            ("MINIFLOW_VALIDATE", "1"),
        ]);
        command.env("HOME", self.home());
        command.env("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000");
        command
            .env("XDG_CONFIG_HOME", self.home())
            .env("XDG_DATA_HOME", self.home())
            .env("ALSA_CONFIG_PATH", self.home().join("alsa.conf"));
        command
    }

    pub fn xdotool(&self, words: &str) -> String {
        let output = self.command("xdotool").args(words.split(' ')).output().unwrap();
        assert!(output.status.success(), "xdotool {words}: {output:?}");
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    pub fn start(&self, program: &str, arguments: &[&str]) -> Running {
        Running::start(self.command(program), arguments)
    }

    /// Starts a game, waits for its first frame and gives its window the focus.
    pub fn play(&self, program: &str, arguments: &[&str]) -> Running {
        let mut game = self.start(program, arguments);
        game.wait_for("info: ready");
        let window =
            self.xdotool(&format!("search --sync --onlyvisible --pid {}", game.process.0.id()));
        self.xdotool(&format!("windowfocus --sync {window}"));
        game
    }
}

fn lines_of(output: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    lines
}

pub struct Running {
    pub process: Process,
    lines: Receiver<String>,
    log: Vec<String>,
}

impl Running {
    pub fn start(mut command: Command, arguments: &[&str]) -> Self {
        command.args(arguments).args(["--log", "debug"]);
        let (reader, writer) = std::io::pipe().unwrap();
        let process = Process::start(command.stdout(writer.try_clone().unwrap()).stderr(writer));
        Self { process, lines: lines_of(reader), log: Vec::new() }
    }

    /// Reads on to the next line that `read` makes something of.
    pub fn read_until<T>(&mut self, what: &str, read: impl Fn(&str) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        while let Ok(line) =
            self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            if let Some(found) = read(self.log.push_mut(line)) {
                return found;
            }
        }
        panic!("the game never said {what:?}; it said:\n{}", self.log.join("\n"));
    }

    /// Reads on to the next line that has `start`, and returns the rest of it.
    pub fn wait_for(&mut self, start: &str) -> String {
        self.read_until(start, |line| Some(line.strip_prefix(start)?.trim().into()))
    }

    /// Drops what the game has said so far, and tells whether it then says nothing for a while.
    pub fn is_silent_for(&mut self, time: Duration) -> bool {
        self.log.extend(self.lines.try_iter());
        self.lines.recv_timeout(time).is_err()
    }

    /// Waits for the game to end with that status, and returns all that it said.
    pub fn ends_with(mut self, status: i32) -> Vec<String> {
        let ended = eventually("the game to end", || self.process.0.try_wait().unwrap());
        self.log.extend(self.lines.iter());
        assert_eq!(ended.code(), Some(status), "{}", self.log.join("\n"));
        self.log
    }

    /// Asks the game to close, as the window's button does.
    pub fn close(self) -> Vec<String> {
        self.process.terminate();
        self.ends_with(0)
    }
}
