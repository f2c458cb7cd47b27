//! The effect of `#pragma GCC diagnostic`, by position.
//!
//! A warning obeys the pragmas before its position, whenever it is reported: the parser reads ahead,
//! and some warnings wait for the end of a scope.

use std::collections::BTreeMap;

use crate::warning_groups::covers;
use crate::{Id, Pos, Shift, SourceMap, Stored, Table, define_ids};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum WarningAction {
    Ignore,
    Warn,
    Error,
}

define_ids! {
    struct SettingId;
}

/// A pragma, and through `previous` all those in force with it.
#[derive(Debug, Stored)]
struct Setting {
    tag: String,
    action: WarningAction,
    previous: Option<SettingId>,
}

#[derive(Debug, Default, Stored)]
#[stored(sealed)]
pub struct WarningPragmas {
    settings: Table<SettingId, Setting>,
    current: Option<SettingId>,
    pushed: Vec<Option<SettingId>>,
    /// What is in force after each position, up to the end of its file or macro expansion.
    changes: BTreeMap<u32, Option<SettingId>>,
}

impl WarningPragmas {
    fn is_sound(&self) -> bool {
        let mut named = self.pushed.iter().chain(self.changes.values()).chain([&self.current]).flatten();
        named.all(|&id| self.settings.get(id).is_some())
            && self.settings.iter().all(|(id, setting)| setting.previous < Some(id))
    }

    /// Adds the pragmas of a unit whose sources were appended to this one's.
    pub fn append(&mut self, other: Self, shift: Shift) {
        let count = self.settings.len();
        let moved = |id: Option<SettingId>| id.map(|id| SettingId::from_index(count + id.index()));
        for setting in other.settings.items {
            self.settings.push(Setting { previous: moved(setting.previous), ..setting });
        }
        self.changes.extend(other.changes.into_iter().map(|(at, id)| (shift.apply(Pos(at)).0, moved(id))));
    }

    pub fn push(&mut self) {
        self.pushed.push(self.current);
    }

    /// With nothing pushed, the command line's settings return.
    pub fn pop(&mut self, pos: Pos, sources: &SourceMap) {
        self.current = self.pushed.pop().flatten();
        self.continue_after(pos, sources);
    }

    pub fn set(&mut self, tag: String, action: WarningAction, pos: Pos, sources: &SourceMap) {
        self.current = Some(self.settings.push(Setting { tag, action, previous: self.current }));
        self.continue_after(pos, sources);
    }

    /// Notes that reading goes on after `pos`: in a new file, or back in the one that included it.
    pub fn continue_after(&mut self, pos: Pos, sources: &SourceMap) {
        for pos in std::iter::successors(Some(pos), |&pos| Some(sources.macro_frame(pos)?.site)) {
            self.changes.insert(pos.0, self.current);
        }
    }

    fn in_force(&self, mut pos: Pos, sources: &SourceMap) -> Option<SettingId> {
        while let Some(frame) = sources.macro_frame(pos) {
            if let Some((_, &setting)) = self.changes.range(frame.start.0..pos.0).next_back() {
                return setting;
            }
            pos = frame.site;
        }
        *self.changes.range(..pos.0).next_back()?.1
    }

    pub(crate) fn ever_turns_on(&self, tag: &str) -> bool {
        self.settings.iter().any(|(_, it)| it.action != WarningAction::Ignore && covers(&it.tag, tag))
    }

    /// What the last pragma before `pos` that names one of `tags` asks for.
    pub(crate) fn action(&self, tags: [&str; 2], pos: Pos, sources: &SourceMap) -> Option<WarningAction> {
        if self.settings.is_empty() {
            return None;
        }
        std::iter::successors(self.in_force(pos, sources), |&id| self.settings[id].previous)
            .map(|id| &self.settings[id])
            .find(|setting| setting.tag == tags[1] || covers(&setting.tag, tags[0]))
            .map(|setting| setting.action)
    }
}
