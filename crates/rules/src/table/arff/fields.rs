//! Words and quoted strings within a line.

use std::borrow::Cow;

/// The unread part of a line.
#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a str);

pub struct Field<'a> {
    pub text: Cow<'a, str>,
    pub quoted: bool,
}

impl<'a> Fields<'a> {
    /// Whether only white space or a comment is left.
    pub fn is_finished(&mut self) -> bool {
        self.0 = self.0.trim_start();
        self.0.is_empty() || self.0.starts_with('%')
    }

    /// Passes over `mark` if it comes next.
    pub fn skip(&mut self, mark: char) -> bool {
        self.0 = self.0.trim_start();
        self.0.strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    /// A quoted string, or a word up to white space or punctuation. It is empty if there is none.
    pub fn next(&mut self) -> Result<Field<'a>, String> {
        self.0 = self.0.trim_start();
        let Some(quote @ ('\'' | '"')) = self.0.chars().next() else {
            let ends = |c: char| c.is_whitespace() || matches!(c, ',' | '{' | '}' | '%');
            let (word, rest) = self.0.split_at(self.0.find(ends).unwrap_or(self.0.len()));
            self.0 = rest;
            return Ok(Field { text: word.into(), quoted: false });
        };
        let mut text = String::new();
        let mut characters = self.0[1..].chars();
        loop {
            match characters.next() {
                None => return Err(format!("the quote {quote} is never closed")),
                Some(character) if character == quote => break,
                Some('\\') => text.extend(characters.next().map(|escaped| match escaped {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    other => other,
                })),
                Some(character) => text.push(character),
            }
        }
        self.0 = characters.as_str();
        Ok(Field { text: text.into(), quoted: true })
    }
}

/// `text` as a field that reads back the same.
pub fn quote(text: &str) -> Cow<'_, str> {
    let plain = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | '+');
    if !text.is_empty() && text.chars().all(plain) {
        return text.into();
    }
    let mut quoted = String::from("'");
    for character in text.chars() {
        match character {
            '\'' | '\\' | '\n' | '\r' | '\t' => quoted.extend(character.escape_default()),
            _ => quoted.push(character),
        }
    }
    (quoted + "'").into()
}
