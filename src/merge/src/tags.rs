//! Matches structures, unions, classes and enumerations.

use portico_il::*;
use portico_mangle::Mangler;

use crate::agreement::{Clash, is_defined};
use crate::{Merger, groups, link_name, messages};

impl Merger {
    /// In C++ a name means one type in the whole program. In C, files may use one tag for unrelated types.
    pub fn match_tags_by_name(&mut self) {
        let mangler = Mangler::new(&self.unit);
        let key =
            |tag| Some((link_name(&self.unit, &mangler, tag).filter(|name| !name.is_internal)?.text, tag));
        let mut pairs = Vec::new();
        for group in groups(self.tags().filter(|_| self.is_cxx).filter_map(key)) {
            // A class that needs no explicit instantiation elsewhere serves those that counted on one.
            let rank = |&tag: &Entity| {
                let has = |marks| self.properties(tag).is(marks);
                (
                    is_defined(&self.unit, tag),
                    has(Marks::INSTANTIATED_HERE),
                    !has(Marks::INSTANTIATED_ELSEWHERE),
                )
            };
            let kept = group.iter().copied().rev().max_by_key(rank).expect("a group is not empty");
            pairs.extend(group.into_iter().filter(|&tag| tag != kept).map(|tag| [kept, tag]));
        }
        pairs.iter().for_each(|&[kept, tag]| self.same.join(kept, tag));
        for pair in pairs {
            let is_one_kind = std::mem::discriminant(&pair[0]) == std::mem::discriminant(&pair[1]);
            if !is_one_kind || is_defined(&self.unit, pair[1]) {
                match self.compare_tags(pair) {
                    Ok(found) => self.join_tags(found),
                    Err(clash) => _ = self.report_tags(clash),
                }
            }
        }
    }

    pub fn join_tags(&mut self, pairs: Vec<[Entity; 2]>) {
        pairs.into_iter().for_each(|[kept, tag]| self.same.join(kept, tag));
    }

    /// Returns whether the clash is one of tags. They then count as the same, so that they draw one message.
    pub fn report_tags(&mut self, clash: Clash) -> bool {
        let Clash::Tags([other, tag], difference) = clash else { return false };
        let name = match tag {
            Entity::Record(id) => self.unit.type_text(self.unit[id].ty),
            Entity::Enum(id) => self.unit.type_text(self.unit[id].ty),
            _ => unreachable!("tags are records and enumerations"),
        };
        let places = [tag, other].map(|tag| (tag, self.pos_of(tag)));
        self.report_pair((messages::TAGS_DIFFER, &[&name, &difference]), messages::OTHER_DEFINITION, places);
        self.same.join(other, tag);
        true
    }

    /// In C: the tags at file scope that no function or variable has led to, if they agree.
    pub fn match_remaining_tags(&mut self) {
        let unit = &self.unit;
        let key = |tag| {
            let (latest, kind) = match tag {
                Entity::Record(id) => (unit[id].latest, unit[id].kind),
                Entity::Enum(id) => (unit[id].latest, TagKind::Enum),
                _ => return None,
            };
            let is_global = latest.is_none_or(|decl| unit[decl].scope == unit.file_scope());
            Some(((unit.name_and_pos(tag).0.filter(|_| is_global)?, kind.spelling()), tag))
        };
        for group in groups(self.tags().filter(|_| !self.is_cxx).filter_map(key)) {
            let (defined, declared): (Vec<_>, Vec<_>) =
                group.into_iter().partition(|&tag| is_defined(&self.unit, tag));
            let mut distinct: Vec<Entity> = Vec::new();
            for tag in defined {
                let tag = self.same.kept(tag);
                let agreeing = |&other: &Entity| self.compare_tags([self.same.kept(other), tag]).ok();
                match distinct.iter().find_map(agreeing) {
                    Some(found) => self.join_tags(found),
                    None => distinct.push(tag),
                }
            }
            // With several definitions, nothing tells which one a declaration means.
            let kept = if let [only] = distinct[..] { Some(only) } else { declared.first().copied() };
            self.join_tags(
                kept.into_iter().flat_map(|kept| declared.iter().map(move |&tag| [kept, tag])).collect(),
            );
        }
    }
}
