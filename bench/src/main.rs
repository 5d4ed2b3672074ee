//! Measures Miniflow beside its peers, with the same compiler settings and the same work.

mod cache;
mod chart;
mod desktop;
mod heap;
mod measure;
mod peers;
mod readme;
mod report;
mod rows;

use measure::{Mode, Row};
use std::io::Write;
use std::process::ExitCode;

const USAGE: &str = "\
usage: scripts/bench [--json] [--alone | --quick | --chart] [ROW...]

  --json   print one line of JSON for each row
  --alone  time only Miniflow, and build no peer
  --quick  run Miniflow's side of each row briefly, untimed, in a debug build
  --chart  also put the results into docs/performance.md, its chart and the README";

struct Options {
    rows: Vec<&'static Row>,
    mode: Mode,
    json: bool,
    chart: bool,
}

fn row_names() -> String {
    rows::ALL.iter().map(|row| row.name).collect::<Vec<_>>().join(" ")
}

/// `None` if the user only wants help.
fn options() -> Result<Option<Options>, lexopt::Error> {
    use lexopt::Arg::{Long, Short, Value};
    let mut options = Options { rows: Vec::new(), mode: Mode::Compare, json: false, chart: false };
    let mut arguments = lexopt::Parser::from_env();
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("json") => options.json = true,
            Long("alone") => options.mode = Mode::Alone,
            Long("quick") => options.mode = Mode::Quick,
            Long("chart") => options.chart = true,
            Long("help") | Short('h') => return Ok(None),
            Value(name) => match rows::ALL.iter().find(|row| name == row.name) {
                Some(row) => options.rows.push(row),
                None => Err(format!("no row is named {name:?}; there are: {}", row_names()))?,
            },
            other => return Err(other.unexpected()),
        }
    }
    if options.chart && options.mode != Mode::Compare {
        Err("--chart needs the peers")?;
    }
    if options.rows.is_empty() {
        options.rows.extend(rows::ALL.iter().filter(|row| !row.only_when_named));
    }
    Ok(Some(options))
}

/// Ends the run if nobody reads on, as after `| head`.
fn say(line: &str) {
    if writeln!(std::io::stdout(), "{line}").is_err() {
        std::process::exit(1);
    }
}

fn main() -> ExitCode {
    let Options { rows, mode, json, chart } = match options() {
        Ok(Some(options)) => options,
        Ok(None) => {
            say(&format!("{USAGE}\n\nrows: {}", row_names()));
            return ExitCode::SUCCESS;
        }
        Err(error) => {
            eprintln!("{error}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    if !json && mode != Mode::Quick {
        say(&report::heading());
    }
    let mut status = ExitCode::SUCCESS;
    for row in rows {
        let outcome = row.measure(mode).and_then(|figures| {
            if mode == Mode::Quick {
                say(&format!("{} runs", row.name));
                return Ok(());
            }
            let standing = report::Standing::new(row, &figures);
            say(&if json { standing.json() } else { standing.line() });
            if chart { chart::publish(standing.cells()) } else { Ok(()) }
        });
        if let Err(error) = outcome {
            eprintln!("{}: {error}", row.name);
            status = ExitCode::FAILURE;
        }
    }
    status
}
