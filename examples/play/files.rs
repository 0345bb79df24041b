//! Saved games.

use std::collections::HashMap;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use jumprace::{Record, Variant};

/// The files that a game was loaded from or saved to, and what they held then. While a file still holds that, saving
/// over it loses nobody else's work.
#[derive(Default)]
pub struct OwnFiles(HashMap<PathBuf, Vec<u8>>);

pub fn load(file: &Path) -> Result<(Record<Variant>, OwnFiles), String> {
    let name = name_of(file);
    let read = check_is_plain(file).and_then(|_| Ok((fs::canonicalize(file)?, fs::read(file)?)));
    let (file, bytes) = read.map_err(|error| format!("{name}: {error}"))?;
    let record = Record::from_bytes(&bytes)
        .map_err(|error| format!("{name}:{}:{}: {}", error.line(), error.column(), error.cause()))?;
    Ok((record, OwnFiles(HashMap::from([(file, bytes)]))))
}

impl OwnFiles {
    pub fn save(&mut self, file: &Path, record: &Record<Variant>, replaces_any: bool) -> Result<(), String> {
        let (name, text) = (name_of(file), record.to_string());
        let may_replace = |older: &Path| match self.0.get(older) {
            _ if replaces_any || fs::metadata(older)?.len() == 0 => Ok(()),
            Some(known) if *known == fs::read(older)? => Ok(()),
            known => {
                let why = if known.is_some() { "something else has changed it" } else { "it is not this game's file" };
                Err(io::Error::other(format!("{why}; choose another name, or replace it with `save! {name}`")))
            }
        };
        replace(file, &text, may_replace).map_err(|error| format!("{name} is not saved: {error}"))?;
        self.0.extend(fs::canonicalize(file).map(|file| (file, text.into_bytes())));
        Ok(())
    }
}

/// A file's name for a message, without characters that a terminal would obey.
pub fn name_of(file: &Path) -> String {
    file.display().to_string().replace(char::is_control, "?")
}

/// Writes a new file beside the older one and renames it, so that a failure leaves the older one whole.
fn replace(file: &Path, text: &str, may_replace: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    // Through a symbolic link, it is the file behind it that is replaced.
    let file = fs::canonicalize(file).or_else(|_| std::path::absolute(file))?;
    let permissions = match check_is_plain(&file) {
        Ok(older) if older.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(older) => may_replace(&file).map(|()| Some(older.permissions()))?,
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let folder = file.parent().filter(|folder| folder.is_dir()).ok_or(io::Error::other("there is no such folder"))?;
    let mut new = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(permissions) = permissions {
        new.as_file().set_permissions(permissions)?;
    }
    new.write_all(text.as_bytes())?;
    new.as_file().sync_all()?;
    new.persist(file)?;
    Ok(())
}

/// A device could be read for ever, and must not be renamed over.
fn check_is_plain(file: &Path) -> io::Result<fs::Metadata> {
    let metadata = fs::metadata(file)?;
    if metadata.is_file() { Ok(metadata) } else { Err(io::Error::other("it is a folder or a device, not a file")) }
}
