//! A measurement with its baseline, and the table that lists them.

use anyhow::Result;
use serde::Serialize;

use crate::terminal::{print, print_json};

/// One measurement. Lower is better.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    /// `METRIC: WORKLOAD`.
    pub name: String,
    /// Tiltcade's value.
    pub ours: f64,
    /// The baseline's value.
    pub baseline: f64,
    /// A description of the baseline.
    pub baseline_name: &'static str,
    /// The unit of `ours`, `baseline` and `target`.
    pub unit: &'static str,
    /// The upper limit for `ours`.
    pub target: f64,
}

impl Row {
    /// Whether `ours` is at most `target`.
    pub fn is_met(&self) -> bool {
        self.ours <= self.target
    }

    fn metric(&self) -> &str {
        self.name.split(':').next().unwrap_or_default()
    }
}

/// Groups rows by metric, in order of first appearance.
fn group_by_metric(rows: &[Row]) -> Vec<&Row> {
    let mut sorted: Vec<_> = rows.iter().collect();
    sorted.sort_by_key(|row| rows.iter().position(|first| first.metric() == row.metric()));
    sorted
}

/// Prints the rows as JSON, or as a table that marks those over their target.
pub fn print_rows(rows: &[Row], as_json: bool) -> Result<()> {
    let rows = group_by_metric(rows);
    if as_json {
        return print_json(&rows);
    }
    let width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
    let format_line = |[name, ours, target, baseline, unit, baseline_name, marker]: [&str; 7]| {
        format!(
            "{name:<width$} {ours:>9} {target:>9} {baseline:>9}  {unit:<12}{baseline_name}{marker}"
        )
    };
    print(format_line(["", "OURS", "TARGET", "BASELINE", "UNIT", "THE BASELINE IS", ""]))?;
    for group in rows.chunk_by(|above, below| above.metric() == below.metric()) {
        for row in group {
            let [ours, target, baseline] = [row.ours, row.target, row.baseline].map(format_value);
            let marker = if row.is_met() { "" } else { "  <- OVER TARGET" };
            let (name, unit, baseline_name) = (&row.name, row.unit, row.baseline_name);
            print(format_line([name, &ours, &target, &baseline, unit, baseline_name, marker]))?;
        }
        print("")?;
    }
    let met_count = rows.iter().filter(|row| row.is_met()).count();
    print(format_args!("{met_count} of {} targets are met.", rows.len()))
}

fn format_value(value: f64) -> String {
    let decimals = match value {
        _ if value.fract() == 0.0 => 0,
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    format!("{value:.decimals$}")
}
