//! Keeps the table in docs/performance.md, and makes the chart and the README's figures from it.
//! The table is the only record, so a run of some rows leaves the others as they are.

use crate::report::{Cells, ratio};
use crate::{readme, rows};
use std::fmt::Write;
use std::fs;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.md");
const README: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../README.md");
const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.svg");
const HEADING: &str = "| Row | Miniflow | Ratio | Goal | | Others |\n|---|--:|--:|--:|---|---|\n";

/// The chart's sizes, in pixels.
const WIDTH: f64 = 720.0;
const NAMES: f64 = 130.0;
const BARS: f64 = 540.0;
const TOP: f64 = 44.0;
const LINE: f64 = 24.0;
/// The ratios at the two ends of the logarithmic axis.
const AXIS: [f64; 2] = [0.25, 128.0];

/// Adds a row to the table, or replaces it.
pub fn publish(cells: Cells) -> Result<(), String> {
    let [before, old, after] = split_at_table(PAGE, HEADING)?;
    let known: Vec<_> = [cells].into_iter().chain(old.lines().filter_map(parse)).collect();
    let table: Vec<_> =
        rows::ALL.iter().filter_map(|row| known.iter().find(|it| it[0] == row.name)).collect();
    let line = |it: &&Cells| format!("| `{}` | {} |\n", it[0], it[1..].join(" | "));
    let lines: String = table.iter().map(line).collect();
    let write = |path, text| fs::write(path, text).map_err(|error| format!("{path}: {error}"));
    write(PAGE, before + &lines + &after)?;
    write(CHART, draw(&table))?;
    let (heading, lines) = readme::table(&table);
    let [before, _, after] = split_at_table(README, heading)?;
    write(README, before + &lines + &after)
}

/// A page up to the end of a table's heading, the table's lines, and the rest.
fn split_at_table(path: &str, heading: &str) -> Result<[String; 3], String> {
    let page = fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let start = page.find(heading).ok_or(format!("{path}: the table is gone"))? + heading.len();
    let lines = page[start..].split_inclusive('\n').take_while(|it| it.starts_with('|'));
    let end = start + lines.map(str::len).sum::<usize>();
    Ok([&page[..start], &page[start..end], &page[end..]].map(str::to_owned))
}

fn parse(line: &str) -> Option<Cells> {
    let cells = line.strip_prefix('|')?.strip_suffix('|')?.split('|');
    cells.map(|cell| cell.trim_matches([' ', '`']).to_owned()).collect::<Vec<_>>().try_into().ok()
}

/// A bar for each row that has a peer and a goal, from where the two are equal.
fn draw(table: &[&Cells]) -> String {
    let bars: Vec<_> =
        table.iter().filter_map(|it| Some((*it, ratio(&it[2])?, ratio(&it[3])?))).collect();
    let [least, most] = AXIS;
    let x = |it: f64| (NAMES + BARS * (it.clamp(least, most) / least).log(most / least)).round();
    let bottom = TOP + LINE * bars.len() as f64;
    let (height, numbers) = (bottom + 28.0, bottom + 18.0);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="13" fill="#24292f">
<rect width="{WIDTH}" height="{height}" fill="#fff"/>
<text x="12" y="24">The best peer's figure over Miniflow's. A stroke marks the goal, and orange bars miss it.</text>
"##
    );
    for mark in [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0] {
        let (x, color) = (x(mark), if mark == 1.0 { "#57606a" } else { "#e1e4e8" });
        _ = writeln!(svg, r#"<path d="M{x} {TOP}V{bottom}" stroke="{color}"/>"#);
        _ = writeln!(svg, r#"<text x="{x}" y="{numbers}" text-anchor="middle">{mark}×</text>"#);
    }
    for (index, ([name, _, label, _, verdict, _], ratio, goal)) in bars.into_iter().enumerate() {
        let (top, baseline) = (TOP + LINE * index as f64 + 4.0, TOP + LINE * index as f64 + 17.0);
        let (left, right, goal) = (x(ratio.min(1.0)), x(ratio.max(1.0)), x(goal));
        let (color, after) =
            (if verdict == "met" { "#3b7dd8" } else { "#e08a2e" }, right.max(goal));
        _ = writeln!(svg, r#"<text x="12" y="{baseline}">{name}</text>"#);
        _ = writeln!(svg, r#"<path d="M{left} {top}H{right}v16H{left}z" fill="{color}"/>"#);
        _ = writeln!(svg, r##"<path d="M{goal} {top}v16" stroke="#24292f" stroke-width="2"/>"##);
        _ = writeln!(svg, r#"<text x="{}" y="{baseline}">{label}</text>"#, after + 6.0);
    }
    svg + "</svg>\n"
}
