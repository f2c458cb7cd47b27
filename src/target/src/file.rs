//! Target files: the parameter record as JSON.

use portico_base::Stored;
use serde::Serialize;
use serde_json::Value;

use crate::Target;

const VERSION_FIELD: &str = "format_version";
const FORMAT_VERSION: u64 = 1;

#[derive(Serialize)]
struct File<'a> {
    format_version: u64,
    #[serde(flatten)]
    target: &'a Target,
}

impl Target {
    pub fn to_json(&self) -> String {
        let file = File { format_version: FORMAT_VERSION, target: self };
        serde_json::to_string_pretty(&file).expect("every key is a string") + "\n"
    }

    /// Reads and checks a description. A refusal names the field.
    pub fn from_json(bytes: &[u8]) -> Result<Self, String> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let mut fields: serde_json::Map<String, Value> = serde_json::from_str(&text)
            .map_err(|error| format!("a target description must be a JSON object: {error}"))?;
        match fields.remove(VERSION_FIELD) {
            Some(version) if version == FORMAT_VERSION => {}
            Some(version) => {
                return Err(format!(
                    "target field '{VERSION_FIELD}': this release reads version {FORMAT_VERSION}, not {version}"
                ));
            }
            None => return Err(format!("target description: missing field `{VERSION_FIELD}`")),
        }
        let target: Self = serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| {
            match error.path().iter().next() {
                Some(_) => format!("target field '{}': {}", error.path(), error.inner()),
                None => format!("target description: {}", error.inner()),
            }
        })?;
        target.check().map(|()| target)
    }
}

/// In an IL file, a target is the text of its own file.
#[derive(Stored)]
struct TargetFile {
    json: String,
}

portico_base::stored_as!(
    Target,
    TargetFile,
    |target| TargetFile { json: target.to_json() },
    |file| Target::from_json(file.json.as_bytes()).ok(),
    Target::x86_64_linux
);
