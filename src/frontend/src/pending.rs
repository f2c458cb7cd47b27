//! Stands in for the crates that are still being written.

pub mod portico_sema {
    #[derive(Debug, Default)]
    pub struct Options {
        pub disabled_builtins: Vec<String>,
        pub pack_struct: Option<u32>,
    }

    pub fn has_builtin(_: &str, _: &portico_base::Dialect, _: &portico_target::Target) -> bool {
        false
    }

    pub fn has_attribute(_: Option<&str>, _: &str, _: bool) -> u32 {
        0
    }
}

pub mod portico_parse {
    use portico_il::Unit;

    pub fn parse(
        preprocessor: &mut portico_preprocess::Preprocessor,
        mut unit: Unit,
        _: &super::portico_sema::Options,
    ) -> Unit {
        while preprocessor.next(&mut unit.compilation).kind != portico_base::TokenKind::End {}
        unit.compilation.report(
            crate::messages::BROKEN_IL,
            portico_base::Pos::NONE,
            &[&"parser", &"not linked in"],
        );
        unit
    }
}
