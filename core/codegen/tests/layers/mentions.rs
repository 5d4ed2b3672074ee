//! The paths that an item names. Tokens are read, not syntax, so that macro calls count too.

use crate::workspace::{has, imports, is_for_tests, is_test_condition};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, Visibility};

pub struct Mention {
    pub path: Vec<String>,
    /// A module can be meant. A lone word outside a `use` may be a local variable.
    pub may_be_module: bool,
}

pub fn in_item(item: &Item) -> Vec<Mention> {
    let mut found = Vec::new();
    match item {
        // A re-export only gives a second path. Whoever takes that path is checked.
        Item::Use(it) if !matches!(it.vis, Visibility::Inherited) => {}
        // Its body is compiled in the crate that calls it.
        Item::Macro(it) if has(&it.attrs, "macro_export") || is_for_tests(&it.attrs) => {}
        _ => scan(item.to_token_stream(), &mut found),
    }
    found
}

fn is_mark(token: Option<&TokenTree>, mark: char) -> bool {
    matches!(token, Some(TokenTree::Punct(it)) if it.as_char() == mark)
}

fn is_group(token: Option<&TokenTree>, delimiter: Delimiter) -> bool {
    matches!(token, Some(TokenTree::Group(it)) if it.delimiter() == delimiter)
}

fn starts_with_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(it), next, ..]
        if it.as_char() == ':' && it.spacing() == Spacing::Joint && is_mark(Some(next), ':'))
}

fn scan(tokens: TokenStream, found: &mut Vec<Mention>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut rest = &tokens[..];
    while let [token, after @ ..] = rest {
        rest = match (token, after) {
            (TokenTree::Punct(mark), [TokenTree::Group(attribute), item @ ..])
                if mark.as_char() == '#' && is_test_condition(&attribute.stream()) =>
            {
                after_item(item)
            }
            // Both dots of a range, then the one dot and the name of a field or a method.
            (TokenTree::Punct(mark), [next, after @ ..])
                if mark.as_char() == '.'
                    && (is_mark(Some(next), '.') || matches!(next, TokenTree::Ident(_))) =>
            {
                after
            }
            (TokenTree::Ident(word), [_, after @ ..]) if word == "fn" && !after.is_empty() => {
                // The name that it declares, or the parameters of a function pointer.
                if let TokenTree::Group(parameters) = &rest[1] {
                    scan(parameters.stream(), found);
                }
                after
            }
            (TokenTree::Ident(word), _) if word == "use" => read_use(after, found),
            (TokenTree::Ident(_), _) => read_path(rest, found),
            (TokenTree::Group(group), _) => {
                scan(group.stream(), found);
                after
            }
            _ => after,
        };
    }
}

/// What follows the item, statement or field that `tokens` start with.
fn after_item(tokens: &[TokenTree]) -> &[TokenTree] {
    let is_word = |it: &TokenTree| ["fn", "impl", "let"].contains(&it.to_string().as_str());
    let is_end = |at: &usize| {
        let token = tokens.get(*at);
        is_mark(token, ';')
            || is_group(token, Delimiter::Brace)
            || (is_mark(token, ',') && !tokens[..*at].iter().any(is_word))
    };
    (0..tokens.len()).find(is_end).map_or(&[], |end| &tokens[end + 1..])
}

fn read_use<'a>(tokens: &'a [TokenTree], found: &mut Vec<Mention>) -> &'a [TokenTree] {
    let end = tokens.iter().position(|it| is_mark(Some(it), ';')).unwrap_or(tokens.len());
    // `impl Trait + use<'a>` is no import.
    let Ok(tree) = syn::parse2(tokens[..end].iter().cloned().collect()) else { return tokens };
    // What a glob brings in counts where it is named.
    let named = imports(&tree, &[]).into_iter().filter(|(name, _)| name != "*");
    found.extend(named.map(|(_, path)| Mention { path, may_be_module: true }));
    &tokens[end..]
}

fn read_path<'a>(tokens: &'a [TokenTree], found: &mut Vec<Mention>) -> &'a [TokenTree] {
    let (mut path, mut rest) = (vec![tokens[0].to_string()], &tokens[1..]);
    while starts_with_separator(rest)
        && let Some(TokenTree::Ident(segment)) = rest.get(2)
    {
        path.push(segment.to_string());
        rest = &rest[3..];
    }
    let is_called = is_group(rest.first(), Delimiter::Parenthesis) || starts_with_separator(rest);
    if path.len() > 1 || is_called || path[0].starts_with(char::is_uppercase) {
        found.push(Mention { may_be_module: path.len() > 1, path });
    }
    rest
}
