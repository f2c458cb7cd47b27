//! A panic stops at the boundary. This has a binary to itself, since the library silences panics.

use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut};

use portico::PorticoStatus;
use portico::extension::generate;

unsafe extern "C" {
    fn portico_options_create(
        arguments: *const *const c_char,
        count: usize,
        options: *mut *mut c_void,
        error: *mut *mut c_char,
    ) -> PorticoStatus;
    fn portico_parse_buffer(
        options: *const c_void,
        name: *const c_char,
        bytes: *const c_char,
        length: usize,
        unit: *mut *mut c_void,
    ) -> PorticoStatus;
    fn portico_unit_error_count(unit: *const c_void, count: *mut usize) -> PorticoStatus;
    fn portico_unit_free(unit: *mut c_void);
    fn portico_options_free(options: *mut c_void);
}

#[test]
fn a_panic_poisons_its_unit_and_no_other() {
    let (mut options, mut units, mut count) = (null_mut(), [null_mut(); 2], 0);
    let statuses = unsafe {
        portico_options_create(null(), 0, &mut options, null_mut());
        for unit in &mut units {
            portico_parse_buffer(options, c"a.c".as_ptr(), c"int a;".as_ptr(), 6, unit);
        }
        let panicked = generate(units[0].cast(), &mut (), |_, _, _| panic!());
        let later = units.map(|unit| portico_unit_error_count(unit, &mut count));
        units.into_iter().for_each(|unit| portico_unit_free(unit));
        portico_options_free(options);
        (panicked, later)
    };
    drop(std::panic::take_hook());
    assert_eq!(statuses, (PorticoStatus::InternalError, [PorticoStatus::InternalError, PorticoStatus::Ok]));
}
