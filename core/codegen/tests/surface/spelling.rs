//! Spells a signature the same way however its module imports things.

use crate::workspace::{Target, Workspace};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashMap;

/// What stands before a type that a user cannot name, or may not rely on.
pub const HIDDEN: &str = "hidden::";

#[derive(Clone, Copy)]
pub struct Speller<'a> {
    pub source: &'a Workspace,
    /// The main path of all that a user can reach.
    pub paths: &'a HashMap<Target, String>,
    /// The same for the recorded crates below this one, each path with its crate's name.
    pub below: &'a HashMap<Target, String>,
    pub module: usize,
}

impl Speller<'_> {
    pub fn spell(self, tokens: impl ToTokens) -> String {
        let mut words = Vec::new();
        split(tokens.into_token_stream(), &mut words);
        let mut text = String::new();
        for (place, word) in words.iter().enumerate() {
            let ends_list = |next: &String| [")", ">", "}", "in"].contains(&next.as_str());
            if word == "," && words.get(place + 1).is_none_or(ends_list) {
                continue;
            }
            if place > 0 && is_space_between(&words[place - 1], word) {
                text.push(' ');
            }
            // In `Iterator<Item = T>` the name is the trait's, not one of the module.
            let is_binding = words.get(place + 1).is_some_and(|next| next == "=");
            text += &if is_binding { word.clone() } else { self.path(word) };
        }
        text
    }

    /// A type by its main path; one of the standard library by its name alone.
    fn path(self, word: &str) -> String {
        let segments: Vec<_> = word.split("::").map(String::from).collect();
        let Some(last) = segments.iter().position(|it| it.starts_with(char::is_uppercase)) else {
            return word.into();
        };
        let name = &segments[last];
        let start = match self.source.resolve(self.module, &segments[..=last]).first() {
            Some(Target::Foreign(path)) => match path[0].as_str() {
                "core" | "alloc" | "std" if path.contains(&"fmt".into()) => format!("fmt::{name}"),
                "core" | "alloc" | "std" if name == "Error" => path[1..].join("::"),
                "core" | "alloc" | "std" | "miniflow_derive" => name.clone(),
                _ => path.join("::"),
            },
            Some(target) => {
                let path = self.paths.get(target).or(self.below.get(target));
                path.cloned().unwrap_or(format!("{HIDDEN}{name}"))
            }
            None => panic!("cannot find {word}"),
        };
        [&[start], &segments[last + 1..]].concat().join("::")
    }
}

/// Into words, of which a path, a lifetime and `->` are each one.
fn split(tokens: TokenStream, words: &mut Vec<String>) {
    let mut last = None;
    for token in tokens {
        if let TokenTree::Group(group) = &token {
            let (open, close) = match group.delimiter() {
                Delimiter::Bracket => ("[", "]"),
                Delimiter::Brace => ("{", "}"),
                _ => ("(", ")"),
            };
            words.push(open.into());
            split(group.stream(), words);
            words.push(close.into());
        } else {
            let text = token.to_string();
            let is_joint = |it: &TokenTree| matches!(it, TokenTree::Punct(it) if it.spacing() == Spacing::Joint);
            let starts_separator = text == ":" && is_joint(&token);
            match words.last_mut() {
                Some(word) if starts_separator || word.ends_with("::") || word == "'" => {
                    *word += &text
                }
                Some(word) if last.as_ref().is_some_and(is_joint) && word.ends_with([':', '-']) => {
                    *word += &text;
                }
                _ => words.push(text),
            }
        }
        last = Some(token);
    }
}

fn is_space_between(left: &str, right: &str) -> bool {
    let is_name = left.ends_with(char::is_alphanumeric)
        && !["for", "mut"].contains(&left)
        && !left.starts_with('\'');
    let opens_arguments = right == "(" && (is_name || left == ">");
    let holds_right = ["(", "[", "<", "&", "?", "#"].contains(&left);
    !(opens_arguments || holds_right || [")", "]", "<", ">", ",", ";", ":"].contains(&right))
}
