//! Wall time and peak memory of commands that take turns.

use std::ffi::OsString;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::Outcome;

const MOST_ROUNDS: usize = 7;
/// No further round starts after this long.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub mebibytes: f64,
}

/// The program, then its arguments.
pub type Line = Vec<OsString>;

/// GNU `time` gives the peak of the command and of all that it starts.
fn once(line: &Line) -> Outcome<Cost> {
    let peak = tempfile::NamedTempFile::new()?;
    let start = Instant::now();
    let output = Command::new("time")
        .args(["-f%M", "-o"])
        .arg(peak.path())
        .args(line)
        .stdout(Stdio::null())
        .output()?;
    let seconds = start.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(format!("{line:?} failed:\n{}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(Cost { seconds, mebibytes: std::fs::read_to_string(peak)?.trim().parse::<f64>()? / 1024.0 })
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2]
}

/// The median cost of each command.
pub fn in_turns(lines: &[Line]) -> Outcome<Vec<Cost>> {
    let (start, mut rounds) = (Instant::now(), Vec::new());
    while rounds.len() < MOST_ROUNDS && start.elapsed() < PATIENCE {
        rounds.push(lines.iter().map(once).collect::<Outcome<Vec<_>>>()?);
    }
    let of = |index: usize| Cost {
        seconds: median(rounds.iter().map(|round| round[index].seconds)),
        mebibytes: median(rounds.iter().map(|round| round[index].mebibytes)),
    };
    Ok((0..lines.len()).map(of).collect())
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
