//! Saved games.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use jumprace::{Record, Variant};

pub fn load(file: &Path) -> Result<Record<Variant>, String> {
    let name = file.display();
    let bytes = check_is_plain(file).and_then(|_| fs::read(file)).map_err(|error| format!("{name}: {error}"))?;
    Record::from_bytes(&bytes).map_err(|error| format!("{name}:{}:{}: {}", error.line(), error.column(), error.cause()))
}

pub fn save(file: &Path, record: &Record<Variant>) -> Result<(), String> {
    replace(file, &record.to_string()).map_err(|error| format!("{} is not saved: {error}", file.display()))
}

/// Writes a new file beside the older one and renames it, so that a failure leaves the older one whole.
fn replace(file: &Path, text: &str) -> io::Result<()> {
    // Through a symbolic link, it is the file behind it that is replaced.
    let file = fs::canonicalize(file).or_else(|_| std::path::absolute(file))?;
    let permissions = match check_is_plain(&file) {
        Ok(older) if older.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(older) => Some(older.permissions()),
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
