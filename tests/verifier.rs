//! The IL's verifier finds the damage that is done to a sound unit.

use portico_frontend::{CommandLine, Input, Source, SourceKind};
use portico_il::*;

const PROGRAM: &str = "
    struct pair { int a, b; } table = {1, 2};
    long pick(int n) {
        switch (n) { case 1: return table.a; case 2: break; }
        return n + 1L;
    }";

fn fault_after(damage: impl FnOnce(&mut Unit)) -> String {
    let options = CommandLine::parse(["-nostdinc".into()]).unwrap().options;
    let input = Input::Buffer { name: b"a.c".into(), bytes: PROGRAM.into() };
    let mut unit = options.parse(Source { input, kind: SourceKind::C }).unit;
    assert_eq!(portico_il_check::verify(&unit), Ok(()));
    damage(&mut unit);
    portico_il_check::verify(&unit).unwrap_err()
}

fn expr(unit: &mut Unit, wanted: fn(ExprKind) -> bool) -> &mut Expr {
    let id = unit.exprs.ids().find(|&id| wanted(unit[id].kind)).unwrap();
    &mut unit[id]
}

#[test]
fn broken_expressions() {
    let is_sum = |kind| matches!(kind, ExprKind::Binary { .. });
    let narrowed = fault_after(|unit| expr(unit, is_sum).ty = TypeId::INT);
    assert_eq!(narrowed, "a.c:5:18: a value has type 'int' where 'long' is due");
    assert!(
        fault_after(|unit| expr(unit, is_sum).kind = ExprKind::Error).ends_with("an expression is in error")
    );
    let is_member = |kind| matches!(kind, ExprKind::Member { .. });
    assert!(
        fault_after(|unit| expr(unit, is_member).category = Category::Rvalue).contains("a conversion suits")
    );
}

#[test]
fn broken_statements_and_entities() {
    let overlapping = fault_after(|unit| {
        let mut cases = unit.cases.ids();
        let (first, second) = (cases.next().unwrap(), cases.next().unwrap());
        unit[second] = unit[first];
    });
    assert!(overlapping.ends_with("cases do not overlap"), "{overlapping}");
    let stray = fault_after(|unit| {
        let id = unit.stmts.ids().find(|&id| matches!(unit[id].kind, StmtKind::Break)).unwrap();
        unit[id].kind = StmtKind::Continue;
    });
    assert!(stray.ends_with("continue is in a loop"), "{stray}");
    let outside = fault_after(|unit| {
        let last = unit.fields.ids().next_back().unwrap();
        unit[last].offset = 1000;
    });
    assert!(outside.ends_with("a field lies within its record"), "{outside}");
}
