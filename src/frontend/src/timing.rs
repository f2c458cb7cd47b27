//! `-ftime-report` and `-ftime-trace`.

use std::time::Duration;

use portico_base::Compilation;
use portico_base::timeline::{Activity, Recording, Timeline, Total};
use serde_json::json;

use crate::Options;

/// How many headers, and how many templates, a report lists.
const COSTLIEST: usize = 10;
/// Clang's default.
const GRANULARITY: Duration = Duration::from_micros(500);

#[derive(Clone, Debug, Default)]
pub struct TimingOptions {
    pub reports: bool,
    pub traces: bool,
    /// A file or a folder.
    pub trace_path: Option<Vec<u8>>,
    granularity: Option<Duration>,
}

impl TimingOptions {
    /// `None` if the option is not known.
    pub(crate) fn take(&mut self, option: &[u8]) -> Option<()> {
        match option {
            b"-ftime-report" => self.reports = true,
            b"-ftime-trace" => self.traces = true,
            _ if let Some(path) = option.strip_prefix(b"-ftime-trace=") => {
                (self.traces, self.trace_path) = (true, Some(path.into()))
            }
            _ => {
                let count = str::from_utf8(option.strip_prefix(b"-ftime-trace-granularity=")?).ok()?;
                self.granularity = Some(Duration::from_micros(count.parse().ok()?));
            }
        }
        Some(())
    }

    /// `None` if nothing is to be recorded.
    pub(crate) fn granularity(&self) -> Option<Duration> {
        if self.traces {
            Some(self.granularity.unwrap_or(GRANULARITY))
        } else {
            self.reports.then_some(Duration::MAX)
        }
    }
}

impl Options {
    pub(crate) fn timeline(&self) -> Timeline {
        self.timing.map(Timeline::start).unwrap_or_default()
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// The phases, and the headers and templates that cost most.
pub fn time_report(name: &str, recording: &Recording, compilation: &Compilation) -> String {
    let of_kind = |fits: fn(Activity) -> bool| {
        recording.totals.iter().filter(|total| fits(total.activity)).collect::<Vec<_>>()
    };
    let phases = of_kind(|it| matches!(it, Activity::Phase(_)));
    let all = milliseconds(phases.iter().map(|phase| phase.whole).sum());
    let mut text = format!("time of {name}: {all:.1} ms\n");
    for Total { name, whole, .. } in phases {
        text +=
            &format!("{:9.1} ms {:4.0}%  {name}\n", milliseconds(*whole), milliseconds(*whole) / all * 100.0);
    }
    let (mut headers, mut templates) = (
        of_kind(|it| matches!(it, Activity::Header(_))),
        of_kind(|it| matches!(it, Activity::Instantiation(_))),
    );
    headers.sort_by_key(|total| std::cmp::Reverse(total.whole));
    templates.sort_by_key(|total| std::cmp::Reverse(total.whole));
    for (title, totals) in
        [("headers", headers), ("templates", templates)].into_iter().filter(|list| !list.1.is_empty())
    {
        text += &format!(" whole ms   own ms  times  costliest {title}\n");
        for Total { activity, name, count, own, whole, .. } in totals.into_iter().take(COSTLIEST) {
            text += &format!("{:9.1}{:9.1}{count:7}  {name}", milliseconds(*whole), milliseconds(*own));
            if let Activity::Instantiation(pos) = *activity
                && let Some(place) = compilation.sources.locate(pos)
            {
                text += &format!(
                    " at {}:{}",
                    String::from_utf8_lossy(compilation.sources.file_name(place.file)),
                    place.line
                );
            }
            text.push('\n');
        }
    }
    text
}

/// Complete events in Chrome's trace format, which counts microseconds.
pub fn time_trace(recording: &Recording) -> Vec<u8> {
    let events = recording.intervals.iter().map(|interval| {
        let name = match interval.activity {
            Activity::Phase(name) => name,
            Activity::Header(_) => "Source",
            Activity::Instantiation(_) => "Instantiate",
        };
        let [start, end] = [interval.start, interval.start + interval.length].map(|time| time.as_micros() as u64);
        json!({"ph": "X", "pid": 1, "tid": 1, "ts": start, "dur": end - start, "name": name, "args": {"detail": interval.detail}})
    });
    json!({"traceEvents": events.collect::<Vec<_>>()}).to_string().into_bytes()
}
