//! The macros that describe floating types (C23 5.2.5.3.3).

use portico_base::{Dialect, Feature};
use portico_lowered::FastMath;
use portico_target::{Architecture, FloatFormat, FloatKind};

use super::Definitions;

struct Characteristics {
    precision: i32,
    max_exponent: i32,
    /// The largest value, the smallest normal one, epsilon and the smallest subnormal, to 36 digits.
    values: [&'static str; 4],
}

fn characteristics(format: FloatFormat) -> Characteristics {
    let (precision, max_exponent, values) = match format {
        FloatFormat::Binary16 => (
            11,
            16,
            [
                "6.55040000000000000000000000000000000e+4",
                "6.10351562500000000000000000000000000e-5",
                "9.76562500000000000000000000000000000e-4",
                "5.96046447753906250000000000000000000e-8",
            ],
        ),
        FloatFormat::Binary32 => (
            24,
            128,
            [
                "3.40282346638528859811704183484516925e+38",
                "1.17549435082228750796873653722224568e-38",
                "1.19209289550781250000000000000000000e-7",
                "1.40129846432481707092372958328991613e-45",
            ],
        ),
        FloatFormat::Binary64 => (
            53,
            1024,
            [
                "1.79769313486231570814527423731704357e+308",
                "2.22507385850720138309023271733240406e-308",
                "2.22044604925031308084726333618164062e-16",
                "4.94065645841246544176568792868221372e-324",
            ],
        ),
        FloatFormat::X87Extended => (
            64,
            16384,
            [
                "1.18973149535723176502126385303097021e+4932",
                "3.36210314311209350626267781732175260e-4932",
                "1.08420217248550443400745280086994171e-19",
                "3.64519953188247460252840593361941982e-4951",
            ],
        ),
        FloatFormat::Binary128 => (
            113,
            16384,
            [
                "1.18973149535723176508575932662800702e+4932",
                "3.36210314311209350626267781732175260e-4932",
                "1.92592994438723585305597794258492732e-34",
                "6.47517511943802511092443895822764655e-4966",
            ],
        ),
    };
    Characteristics { precision, max_exponent, values }
}

/// The floor of the decimal logarithm of a power of two.
fn decimal_exponent(binary_exponent: i32) -> i32 {
    (f64::from(binary_exponent) * std::f64::consts::LOG10_2).floor() as i32
}

impl Definitions<'_> {
    pub(super) fn floats(&mut self, dialect: &Dialect, fast_math: FastMath) {
        let target = self.target;
        self.define("__FLT_RADIX__", 2);
        let evaluates_in_x87 = target.architecture == Architecture::X86 && !target.has_feature("sse2");
        for name in ["__FLT_EVAL_METHOD__", "__FLT_EVAL_METHOD_TS_18661_3__"] {
            self.define(name, if evaluates_in_x87 { 2 } else { 0 });
        }
        for name in ["__GCC_IEC_559", "__GCC_IEC_559_COMPLEX"] {
            self.define(name, if fast_math.is_empty() { 2 } else { 0 });
        }
        self.define(
            "__DECIMAL_DIG__",
            decimal_exponent(characteristics(target.long_double.format).precision) + 2,
        );
        for (name, kind, suffix) in [
            ("FLT", FloatKind::Float, "F"),
            ("DBL", FloatKind::Double, ""),
            ("LDBL", FloatKind::LongDouble, "L"),
            ("FLT16", FloatKind::Float16, "F16"),
            ("FLT32", FloatKind::Float32, "F32"),
            ("FLT64", FloatKind::Float64, "F64"),
            ("FLT128", FloatKind::Float128, "F128"),
            ("FLT32X", FloatKind::Float32x, "F32x"),
            ("FLT64X", FloatKind::Float64x, "F64x"),
        ] {
            let is_of_gcc = suffix.len() > 1 && kind != FloatKind::Float16;
            if let Some(float) =
                target.float_type(kind).filter(|_| !is_of_gcc || !dialect.has(Feature::Clang))
            {
                self.float(name, float.format, suffix);
            }
        }
        let is_x86 = target.architecture.is_x86();
        for (name, float) in [
            ("FLOAT", Some(target.float)),
            ("DOUBLE", Some(target.double)),
            ("LONG_DOUBLE", Some(target.long_double)),
            ("FLOAT80", Some(target.long_double).filter(|float| float.format == FloatFormat::X87Extended)),
            ("FLOAT128", target.float128.filter(|_| is_x86)),
        ] {
            if let Some(float) = float {
                self.define(format_args!("__SIZEOF_{name}__"), float.storage.size);
            }
        }
    }

    fn float(&mut self, name: &str, format: FloatFormat, suffix: &str) {
        let Characteristics { precision, max_exponent, values: [max, min, epsilon, subnormal] } =
            characteristics(format);
        for (property, value) in [
            ("MANT_DIG", precision),
            ("DIG", decimal_exponent(precision - 1)),
            ("DECIMAL_DIG", decimal_exponent(precision) + 2),
            ("MAX_EXP", max_exponent),
            ("MAX_10_EXP", decimal_exponent(max_exponent)),
            ("HAS_DENORM", 1),
            ("HAS_INFINITY", 1),
            ("HAS_QUIET_NAN", 1),
            ("IS_IEC_60559", 2),
        ] {
            self.define(format_args!("__{name}_{property}__"), value);
        }
        for (property, value) in
            [("MIN_EXP", 3 - max_exponent), ("MIN_10_EXP", decimal_exponent(2 - max_exponent) + 1)]
        {
            self.define(format_args!("__{name}_{property}__"), format_args!("({value})"));
        }
        for (property, value) in
            [("MAX", max), ("NORM_MAX", max), ("MIN", min), ("EPSILON", epsilon), ("DENORM_MIN", subnormal)]
        {
            self.define(format_args!("__{name}_{property}__"), format_args!("{value}{suffix}"));
        }
    }
}
