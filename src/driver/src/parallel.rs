//! Several inputs at once, within the job slots that make gives.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;
use std::sync::{Mutex, PoisonError};

thread_local! {
    /// What a worker has to say, which is shown in the order of the inputs.
    static HELD: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub fn holds_back(text: &str) -> bool {
    HELD.with_borrow_mut(|held| held.as_mut().map(|held| held.push_str(text)).is_some())
}

pub struct Slots {
    count: usize,
    server: Option<jobserver::Client>,
}

impl Slots {
    /// Call this before any file is opened, which could take the number of a descriptor that make has closed.
    #[allow(unsafe_code, reason = "the job server is a pair of inherited descriptors")]
    pub fn find(wanted: Option<NonZeroUsize>, inputs: usize) -> Self {
        // SAFETY: nothing else in this process owns those descriptors, and they are checked to be pipes.
        let server = unsafe { jobserver::Client::from_env_ext(true) }.client.ok();
        // A make that shares no slots has given this command just one.
        let is_alone = inputs < 2 || server.is_none() && std::env::var_os("MAKELEVEL").is_some();
        let count = wanted.or_else(|| (!is_alone).then(std::thread::available_parallelism)?.ok());
        Self { count: count.map_or(1, NonZeroUsize::get), server }
    }

    pub fn are_several(&self) -> bool {
        self.count > 1
    }

    /// Does `work` for each of `0..count`, and gives what each said and its result.
    pub fn map<R: Send>(self, count: usize, work: impl Fn(usize) -> R + Sync) -> Vec<(String, R)> {
        enum Event {
            Slot(Option<jobserver::Acquired>),
            Done,
        }
        let ((sender, events), next, others) = (channel(), AtomicUsize::new(0), self.count.min(count) - 1);
        let own = if self.server.is_some() { 1 } else { 1 + others };
        (0..own).for_each(|_| _ = sender.send(Event::Slot(None)));
        let granted = sender.clone();
        let grant = move |token: std::io::Result<_>| {
            token.into_iter().for_each(|token| _ = granted.send(Event::Slot(Some(token))))
        };
        let asker = self.server.and_then(|server| server.into_helper_thread(grant).ok());
        asker.iter().for_each(|asker| (0..others).for_each(|_| asker.request_token()));
        let (results, mut done) = (Mutex::new(Vec::new()), 0);
        std::thread::scope(|scope| {
            while done < count
                && let Ok(event) = events.recv()
            {
                match event {
                    Event::Done => done += 1,
                    Event::Slot(token) => {
                        _ = scope.spawn(|| {
                            while let index = next.fetch_add(1, Ordering::Relaxed)
                                && index < count
                            {
                                HELD.set(Some(String::new()));
                                let result =
                                    std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(index)));
                                results.lock().unwrap_or_else(PoisonError::into_inner).push((
                                    index,
                                    HELD.take().unwrap_or_default(),
                                    result,
                                ));
                                _ = sender.send(Event::Done);
                            }
                            drop(token);
                        })
                    }
                }
            }
        });
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_by_key(|result| result.0);
        results
            .into_iter()
            .map(|(_, said, result)| (said, result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
            .collect()
    }
}
