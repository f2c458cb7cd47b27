//! The header that tells a file's kind and version, and that it is whole.

use portico_base::stored::Encoder;

/// A file is `magic`, then in little-endian order `version`, the CRC-32 of the body and the length of the body
/// in 64 bits, and then the body.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    /// What messages call the file.
    pub what: &'static str,
    pub magic: [u8; 8],
    pub version: u32,
}

impl Envelope {
    pub const HEADER_BYTES: usize = 24;

    pub fn seal(&self, write_body: impl FnOnce(&mut Encoder)) -> Vec<u8> {
        let mut output = Encoder { bytes: vec![0; Self::HEADER_BYTES] };
        write_body(&mut output);
        let (header, body) = output.bytes.split_at_mut(Self::HEADER_BYTES);
        let (checksum, length) = (crc32fast::hash(body), body.len() as u64);
        let parts: [&[u8]; _] =
            [&self.magic, &self.version.to_le_bytes(), &checksum.to_le_bytes(), &length.to_le_bytes()];
        header.copy_from_slice(&parts.concat());
        output.bytes
    }

    /// Gives the body.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], String> {
        let what = self.what;
        if bytes.is_empty() {
            return Err(format!("the {what} is empty"));
        } else if !bytes.iter().zip(self.magic).all(|(&byte, wanted)| byte == wanted) {
            return Err(format!("this is not a Portico {what}"));
        }
        let split = || {
            let (version, rest) = bytes.get(self.magic.len()..)?.split_first_chunk()?;
            let (checksum, rest) = rest.split_first_chunk()?;
            let (length, body) = rest.split_first_chunk()?;
            Some((
                u32::from_le_bytes(*version),
                u32::from_le_bytes(*checksum),
                u64::from_le_bytes(*length),
                body,
            ))
        };
        let (version, checksum, length, body) = split().ok_or_else(|| format!("the {what} is truncated"))?;
        if version != self.version {
            Err(format!("the {what} has format version {version}, and this release reads {}", self.version))
        } else if (body.len() as u64) < length {
            Err(format!("the {what} is truncated"))
        } else if body.len() as u64 > length {
            Err(format!("the {what} is damaged: there are bytes after its end"))
        } else if crc32fast::hash(body) != checksum {
            Err(format!("the {what} is damaged: its checksum is wrong"))
        } else {
            Ok(body)
        }
    }
}
