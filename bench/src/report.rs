//! A row's times as text. Each counts against its best peer.

use crate::measure::{Row, Timing};

/// Miniflow's time, and the peers from the fastest on.
fn ranked(times: &[Timing]) -> (f64, Vec<&Timing>) {
    let mut peers: Vec<_> = times[1..].iter().collect();
    peers.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
    (times[0].milliseconds, peers)
}

/// With four significant digits.
fn number(value: f64) -> String {
    let decimals = 3.0 - value.log10().floor();
    format!("{value:.*}", decimals.clamp(0.0, 9.0) as usize)
}

pub fn heading() -> String {
    format!("{:<18} {:>11} {:>8} {:>7} {:<6}  peers (ms)", "row", "ours (ms)", "speed", "goal", "")
}

pub fn line(row: &Row, times: &[Timing]) -> String {
    let (ours, peers) = ranked(times);
    let speed = peers.first().map(|best| best.milliseconds / ours);
    let verdict = speed
        .zip(row.goal)
        .map_or("", |(speed, goal)| if speed >= goal { "met" } else { "missed" });
    let speed = speed.map_or(String::new(), |speed| format!("{speed:.2}×"));
    let goal = row.goal.map_or(String::new(), |goal| format!("{goal}×"));
    let peers: Vec<_> =
        peers.iter().map(|it| format!("{} {}", it.side, number(it.milliseconds))).collect();
    let (name, ours, peers) = (row.name, number(ours), peers.join(", "));
    format!("{name:<18} {ours:>11} {speed:>8} {goal:>7} {verdict:<6}  {peers}").trim_end().into()
}

pub fn json(row: &Row, times: &[Timing]) -> String {
    let (ours, peers) = ranked(times);
    let (peer, theirs) = match peers.first() {
        Some(best) => (format!("{:?}", best.side), number(best.milliseconds)),
        None => ("null".into(), "null".into()),
    };
    let (name, ours) = (row.name, number(ours));
    format!(
        r#"{{"row": {name:?}, "peer": {peer}, "ours": {ours}, "theirs": {theirs}, "unit": "ms"}}"#
    )
}
