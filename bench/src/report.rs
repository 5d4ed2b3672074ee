//! A row's figures as text. Each counts against its best peer.

use crate::measure::{Figure, Row};

/// The name, Miniflow's figure, the ratio, the goal, the verdict, and the other sides.
pub type Cells = [String; 6];

pub struct Standing<'a> {
    row: &'a Row,
    ours: f64,
    /// From the best on.
    others: Vec<&'a Figure>,
}

/// With three significant digits, which is more than two runs share.
fn number(value: f64) -> String {
    let decimals = if value > 0.0 { 2.0 - value.log10().floor() } else { 0.0 };
    format!("{value:.*}", decimals.clamp(0.0, 9.0) as usize)
}

/// The number in a cell such as `1.5×`.
pub fn ratio(cell: &str) -> Option<f64> {
    cell.strip_suffix('×')?.parse().ok()
}

fn columns([name, ours, ratio, goal, verdict, others]: [&str; 6]) -> String {
    format!("{name:<18} {ours:>12} {ratio:>7} {goal:>7} {verdict:<6}  {others}").trim_end().into()
}

pub fn heading() -> String {
    columns(["row", "ours", "ratio", "goal", "", "others"])
}

impl<'a> Standing<'a> {
    pub fn new(row: &'a Row, figures: &'a [Figure]) -> Self {
        let mut others: Vec<_> = figures[1..].iter().collect();
        others.sort_by(|a, b| a.value.total_cmp(&b.value));
        Self { row, ours: figures[0].value, others }
    }

    fn best_peer(&self) -> Option<&Figure> {
        self.others.iter().copied().find(|it| !self.row.only_listed.contains(&it.side))
    }

    pub fn cells(&self) -> Cells {
        let Row { name, goal, most, unit, .. } = *self.row;
        let ratio = self.best_peer().map(|best| best.value / self.ours);
        let is_met = ratio.zip(goal).map(|(ratio, goal)| ratio >= goal);
        let is_met = is_met.or(most.map(|most| self.ours <= most));
        let others = self.others.iter().map(|it| format!("{} {}", it.side, number(it.value)));
        [
            name.into(),
            format!("{} {unit}", number(self.ours)),
            ratio.map(|ratio| format!("{}×", number(ratio))).unwrap_or_default(),
            goal.map(|it| format!("{it}×"))
                .or(most.map(|it| format!("≤ {it}")))
                .unwrap_or_default(),
            is_met.map_or("", |is_met| if is_met { "met" } else { "missed" }).into(),
            others.collect::<Vec<_>>().join(", "),
        ]
    }

    pub fn line(&self) -> String {
        columns(self.cells().each_ref().map(String::as_str))
    }

    pub fn json(&self) -> String {
        let (peer, theirs) = match self.best_peer() {
            Some(best) => (format!("{:?}", best.side), number(best.value)),
            None => ("null".into(), "null".into()),
        };
        let (name, ours, unit) = (self.row.name, number(self.ours), self.row.unit);
        format!(
            r#"{{"row": {name:?}, "peer": {peer}, "ours": {ours}, "theirs": {theirs}, "unit": {unit:?}}}"#
        )
    }
}
