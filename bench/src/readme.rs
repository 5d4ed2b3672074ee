//! Writes the README's figures from the table of docs/performance.md.

use crate::report::Cells;

const HEADING: &str = "| Work | Miniflow | Ratio | Best peer |\n|---|--:|--:|---|\n";

/// The rows that the README shows, and what it calls them.
const HEADLINES: [(&str, &str); 6] = [
    ("swarm", "A tick of 50,000 entities that think, collide and are sorted"),
    ("swarm-grid", "The same, against collision code written for that one game"),
    ("circles", "10,000 bouncing circles"),
    ("churn", "Spawning and destroying 100,000"),
    ("integrate-100k", "Moving 100,000"),
    ("build", "A clean release build of `hello`"),
];

/// A table's heading, and the lines that go under it: the headlines, and then the worst loss.
pub fn table(rows: &[&Cells]) -> (&'static str, String) {
    let line = |work: &str, [name, ours, ratio, .., others]: &Cells| {
        let listed =
            crate::rows::ALL.iter().find(|it| it.name == name).map_or(&[][..], |it| it.only_listed);
        let mut peers = others.split(", ").filter_map(|it| Some(it.rsplit_once(' ')?.0));
        let best = peers.find(|it| !listed.contains(it)).unwrap_or_default();
        format!("| {work} | {ours} | {ratio} | {best} |\n")
    };
    let headline = |(name, work)| rows.iter().find(|it| it[0] == name).map(|it| line(work, it));
    let ranked = rows.iter().filter(|it| !it[3].is_empty());
    let ranked = ranked.filter_map(|it| Some((crate::report::ratio(&it[2])?, it)));
    let worst = ranked.min_by(|a, b| a.0.total_cmp(&b.0));
    let worst = worst.map(|(_, it)| line(&format!("The worst row, `{}`", it[0]), it));
    (HEADING, HEADLINES.into_iter().filter_map(headline).chain(worst).collect())
}
