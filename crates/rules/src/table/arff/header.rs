//! The declarations, up to `@data`.

use std::collections::HashSet;

use contactrules_io::{Result, TextReader};

use super::fields::Fields;
use crate::Kind;

pub struct Declaration {
    pub name: String,
    /// None for a string or a date.
    pub kind: Option<Kind>,
}

pub fn read(reader: &mut TextReader) -> Result<Vec<Declaration>> {
    let mut declared: Vec<Declaration> = Vec::new();
    let mut names = HashSet::new();
    let mut is_empty = true;
    while let Some(line) = reader.next_line()? {
        let mut fields = Fields(line.text);
        if fields.is_finished() {
            continue;
        }
        is_empty = false;
        let keyword = fields.0.split_whitespace().next().unwrap_or_default();
        fields.0 = &fields.0[keyword.len()..];
        match keyword.to_ascii_lowercase().as_str() {
            "@relation" => {}
            "@attribute" => {
                let declaration = parse(fields).map_err(|cause| line.error(cause))?;
                if !names.insert(declaration.name.clone()) {
                    return Err(line.error(format!("{} is declared twice", declaration.name)));
                }
                declared.push(declaration);
            }
            "@data" if declared.is_empty() => return Err(line.error("no @attribute before @data")),
            "@data" if !fields.is_finished() => {
                return Err(line.error("rows must start on the line after @data"));
            }
            "@data" => return Ok(declared),
            // A title may stand above the declarations.
            _ if declared.is_empty() && !keyword.starts_with('@') => {}
            _ => {
                return Err(
                    line.error(format!("expected @attribute or @data, found {keyword:.40}"))
                );
            }
        }
    }
    Err(reader.error(match (is_empty, declared.is_empty()) {
        (true, _) => "the file is empty; expected an ARFF table",
        (_, true) => "not an ARFF table: it has no @attribute line",
        _ => "the file ends before @data",
    }))
}

fn parse(mut fields: Fields) -> std::result::Result<Declaration, String> {
    let name = fields.next()?.text.into_owned();
    if fields.skip('{') {
        let values = parse_values(fields).map_err(|cause| format!("{name}: {cause}"))?;
        return Ok(Declaration { name, kind: Some(Kind::Nominal(values)) });
    }
    let word = fields.next()?.text.to_ascii_lowercase();
    // KEEL writes a range after the type, as in `real[0,1]`.
    let kind = match word.split('[').next().unwrap_or_default() {
        "numeric" | "real" | "integer" => Some(Kind::Numeric),
        "string" | "date" => None,
        "" => return Err("an @attribute needs a name and a type".to_owned()),
        other => {
            return Err(format!(
                "{name} has type {other}; expected numeric or a list such as {{a,b}}"
            ));
        }
    };
    Ok(Declaration { name, kind })
}

fn parse_values(mut fields: Fields) -> std::result::Result<Vec<String>, String> {
    let (mut values, mut seen) = (Vec::new(), HashSet::new());
    loop {
        while fields.skip(',') {}
        if fields.skip('}') {
            return if values.is_empty() {
                Err("it lists no values".to_owned())
            } else {
                Ok(values)
            };
        }
        let field = fields.next()?;
        if field.text.is_empty() && !field.quoted {
            return Err("its list of values has no closing }".to_owned());
        }
        if !seen.insert(field.text.clone()) {
            return Err(format!("it lists {} twice", field.text));
        }
        values.push(field.text.into_owned());
    }
}
