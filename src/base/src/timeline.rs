//! Where the time of a compilation goes, for `-ftime-report` and `-ftime-trace`.

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Activity {
    Phase(&'static str),
    /// With a number for the file.
    Header(usize),
    /// With the position of the template.
    Instantiation(crate::Pos),
}

/// All the intervals of one activity.
#[derive(Debug)]
pub struct Total {
    pub activity: Activity,
    pub name: String,
    pub count: u32,
    /// Without the time of what happened inside.
    pub own: Duration,
    /// With it. An activity that nests in itself counts once.
    pub whole: Duration,
    /// The intervals that no other of this activity is known to enclose, by their starts.
    outermost: Vec<(Duration, Duration)>,
}

#[derive(Debug)]
pub struct Interval {
    pub activity: Activity,
    pub detail: String,
    pub start: Duration,
    pub length: Duration,
}

#[derive(Debug)]
pub struct Recording {
    origin: Instant,
    /// Shorter intervals count only in the totals.
    granularity: Duration,
    /// The start of each interval that has not ended, and the time of those inside it.
    open: Vec<(Duration, Duration)>,
    places: FxHashMap<Activity, usize>,
    /// In the order in which each first ended.
    pub totals: Vec<Total>,
    pub intervals: Vec<Interval>,
}

/// It records nothing unless it was started.
#[derive(Debug, Default)]
pub struct Timeline(Option<Box<Recording>>);

/// An interval that has begun.
#[derive(Clone, Copy, Debug)]
pub struct Begun(usize);

impl Timeline {
    pub fn start(granularity: Duration) -> Self {
        let (open, places, totals, intervals) = Default::default();
        Self(Some(Box::new(Recording {
            origin: Instant::now(),
            granularity,
            open,
            places,
            totals,
            intervals,
        })))
    }

    pub fn recording(&self) -> Option<&Recording> {
        self.0.as_deref()
    }

    #[inline]
    pub fn begin(&mut self) -> Option<Begun> {
        let recording = self.0.as_mut()?;
        recording.open.push((recording.origin.elapsed(), Duration::ZERO));
        Some(Begun(recording.open.len() - 1))
    }

    /// Also drops what an error left open inside. `name` is the activity's, and `detail` this interval's.
    #[cold]
    pub fn end(
        &mut self,
        Begun(depth): Begun,
        activity: Activity,
        name: impl FnOnce() -> String,
        detail: impl FnOnce() -> String,
    ) {
        let Some(recording) = &mut self.0 else { return };
        let Some((start, inner)) = recording.open.get(depth).copied() else { return };
        let length = recording.origin.elapsed() - start;
        recording.open.truncate(depth);
        recording.open.last_mut().into_iter().for_each(|outer| outer.1 += length);
        let place = *recording.places.entry(activity).or_insert_with(|| {
            let (count, own, whole, outermost) = Default::default();
            recording.totals.push(Total { activity, name: name(), count, own, whole, outermost });
            recording.totals.len() - 1
        });
        let total = &mut recording.totals[place];
        while let Some((_, enclosed)) = total.outermost.pop_if(|earlier| earlier.0 >= start) {
            total.whole -= enclosed;
        }
        total.outermost.push((start, length));
        (total.count, total.own, total.whole) =
            (total.count + 1, total.own + length - inner, total.whole + length);
        if length >= recording.granularity || matches!(activity, Activity::Phase(_)) {
            recording.intervals.push(Interval { activity, detail: detail(), start, length });
        }
    }

    pub fn end_phase(&mut self, begun: Option<Begun>, name: &'static str) {
        if let Some(begun) = begun {
            self.end(begun, Activity::Phase(name), || name.into(), String::new);
        }
    }

    pub fn phase<R>(&mut self, name: &'static str, work: impl FnOnce() -> R) -> R {
        let (begun, result) = (self.begin(), work());
        self.end_phase(begun, name);
        result
    }
}
