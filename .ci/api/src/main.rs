//! Prints a line for each promise that a crate makes, given rustdoc's JSON. A later release must print them all too.

use std::collections::HashMap;
use std::error::Error;
use std::{env, fs};

use rustdoc_types::{Attribute, Crate, Id, Item, ItemEnum, StructKind, VariantKind};

/// The compiler implements these, and no stable program can name them.
const UNSTABLE_TRAITS: [&str; 3] = ["::StructuralPartialEq ", "::Freeze ", "::UnsafeUnpin "];

fn main() -> Result<(), Box<dyn Error>> {
    let json = env::args().nth(1).ok_or("usage: api RUSTDOC_JSON")?;
    let docs: Crate = serde_json::from_slice(&fs::read(&json)?)?;
    let api = public_api::Builder::from_rustdoc_json(&json).omit_blanket_impls(true).build()?;
    let lines = HashMap::<_, _>::from_iter(api.items().map(|item| (item.id(), without_modules(&item.to_string()))));
    let kind = |id| docs.index.get(&id).map(|item| &item.inner);
    for item in api.items() {
        // Whether private fields have names is no promise.
        let mut line = without_modules(item.to_string().trim_end_matches("(_)"));
        match (item.parent_id().and_then(kind), kind(item.id())) {
            _ if UNSTABLE_TRAITS.iter().any(|name| line.contains(name)) => continue,
            // Methods may be grouped in any way, and a trait's have the signatures that the trait gives them.
            (_, Some(ItemEnum::Impl(block))) if block.trait_.is_none() => continue,
            (Some(ItemEnum::Impl(block)), Some(ItemEnum::Function(_))) if block.trait_.is_some() => continue,
            (Some(ItemEnum::Impl(_)), _) => line += &format!(" in {}", lines[&item.parent_id().unwrap()]),
            (Some(ItemEnum::Module(_)), _) => println!("the path {}", own_path(&item.to_string())),
            _ => {}
        }
        // A function may become `const`, but not the other way round.
        println!("{line}\n{}", line.replace("pub const fn ", "pub fn "));
        if let Some(parts) = docs.index.get(&item.id()).and_then(|item| closed_parts(&docs, item)) {
            let names = Vec::from_iter(parts.iter().filter_map(|part| docs.index[part].name.as_deref()));
            println!("{} has exactly {names:?}", own_path(&item.to_string()));
        }
    }
    Ok(())
}

/// The path of the item that a line declares.
fn own_path(line: &str) -> &str {
    let mut paths = line.split(|next: char| !next.is_alphanumeric() && next != '_' && next != ':');
    paths.find(|path| path.starts_with("jumprace")).unwrap_or(line).trim_end_matches(':')
}

/// A type may have several paths, and which of them a signature shows changes from one release to the next.
fn without_modules(line: &str) -> String {
    let mut pieces = line.split("jumprace::");
    let mut text = String::from_iter(pieces.next());
    for mut piece in pieces {
        while let Some(rest) = piece.trim_start_matches(|next| matches!(next, 'a'..='z' | '_')).strip_prefix("::") {
            piece = rest;
        }
        text += piece;
    }
    text
}

/// The variants, fields or required methods of an item, if one more would break a program.
fn closed_parts(docs: &Crate, item: &Item) -> Option<Vec<Id>> {
    let is_required = |id: &&Id| match &docs.index[id].inner {
        ItemEnum::Function(function) => !function.has_body,
        ItemEnum::AssocConst { value, .. } => value.is_none(),
        ItemEnum::AssocType { type_, .. } => type_.is_none(),
        _ => false,
    };
    match &item.inner {
        _ if item.attrs.contains(&Attribute::NonExhaustive) => None,
        ItemEnum::Enum(all) => Some(all.variants.clone()),
        ItemEnum::Struct(all) => match &all.kind {
            StructKind::Plain { fields, has_stripped_fields: false } => Some(fields.clone()),
            _ => None,
        },
        ItemEnum::Variant(all) => match &all.kind {
            VariantKind::Struct { fields, .. } => Some(fields.clone()),
            _ => None,
        },
        ItemEnum::Trait(all) => Some(all.items.iter().filter(is_required).copied().collect()),
        _ => None,
    }
}
