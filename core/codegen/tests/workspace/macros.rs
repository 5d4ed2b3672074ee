//! Enough of `macro_rules!` to see the items that it makes. Stable Rust has no way to ask rustc.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashMap;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser, discouraged::Speculative};

/// A part of either side of a rule.
enum Piece {
    Token(TokenTree),
    Group(Delimiter, Vec<Piece>),
    /// A name, and on the left side its kind.
    Variable(String, String),
    /// What repeats, and the separator.
    Repeat(Vec<Piece>, Option<TokenTree>),
}

#[derive(Clone)]
enum Match {
    One(TokenStream),
    Many(Vec<Match>),
}

type Matches = HashMap<String, Match>;

/// The items that the first fitting one of `rules` makes of `input`.
pub fn expand<T: Parse>(rules: &TokenStream, input: &TokenStream) -> syn::Result<Vec<T>> {
    let sides = rules.clone().into_iter().filter_map(|token| match token {
        TokenTree::Group(side) => Some(side.stream()),
        _ => None,
    });
    let output = sides.collect::<Vec<_>>().chunks(2).find_map(|rule| {
        let matches = match_all(&pieces(rule[0].clone(), true), input.clone()).ok()?;
        Some(write(&pieces(rule[1].clone(), false), &matches))
    });
    let items = |input: ParseStream| {
        std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse())).collect()
    };
    items.parse2(output.ok_or_else(|| syn::Error::new_spanned(input, "no rule fits"))?)
}

fn pieces(side: TokenStream, is_left: bool) -> Vec<Piece> {
    let (mut tokens, mut all) = (side.into_iter(), Vec::new());
    while let Some(token) = tokens.next() {
        all.push(match token {
            TokenTree::Group(it) => Piece::Group(it.delimiter(), pieces(it.stream(), is_left)),
            TokenTree::Punct(it) if it.as_char() == '$' => match tokens.next().unwrap() {
                TokenTree::Group(it) => {
                    let separator = tokens.next().filter(|it| !"*+?".contains(&it.to_string()));
                    if separator.is_some() {
                        tokens.next();
                    }
                    Piece::Repeat(pieces(it.stream(), is_left), separator)
                }
                name if is_left => {
                    Piece::Variable(name.to_string(), tokens.nth(1).unwrap().to_string())
                }
                name if name.to_string() == "crate" => Piece::Token(name),
                name => Piece::Variable(name.to_string(), String::new()),
            },
            token => Piece::Token(token),
        });
    }
    all
}

fn variables(pieces: &[Piece]) -> Vec<&String> {
    let each = pieces.iter().flat_map(|piece| match piece {
        Piece::Token(_) => Vec::new(),
        Piece::Variable(name, _) => vec![name],
        Piece::Group(_, inner) | Piece::Repeat(inner, _) => variables(inner),
    });
    each.collect()
}

fn match_all(pattern: &[Piece], input: TokenStream) -> syn::Result<Matches> {
    (|input: ParseStream| match_start(pattern, input)).parse2(input)
}

fn match_start(pattern: &[Piece], input: ParseStream) -> syn::Result<Matches> {
    let eat = |wanted: &TokenTree| {
        let fits =
            input.cursor().token_tree().is_some_and(|it| it.0.to_string() == wanted.to_string());
        fits && input.parse::<TokenTree>().is_ok()
    };
    let mut matches = Matches::new();
    for piece in pattern {
        match piece {
            Piece::Token(token) if eat(token) => {}
            Piece::Token(token) => return Err(input.error(format!("expected {token}"))),
            Piece::Group(_, inner) => {
                matches.extend(match_all(inner, input.parse::<Group>()?.stream())?);
            }
            Piece::Variable(name, kind) => {
                matches.insert(name.clone(), Match::One(fragment(kind, input)?));
            }
            Piece::Repeat(inner, separator) => {
                let mut rounds = Vec::new();
                while !input.is_empty() && (rounds.is_empty() || separator.as_ref().is_none_or(eat))
                {
                    let attempt = input.fork();
                    let Ok(round) = match_start(inner, &attempt) else { break };
                    input.advance_to(&attempt);
                    rounds.push(round);
                }
                for name in variables(inner) {
                    let each = rounds.iter().map(|round| round[name].clone());
                    matches.insert(name.clone(), Match::Many(each.collect()));
                }
            }
        }
    }
    Ok(matches)
}

fn fragment(kind: &str, input: ParseStream) -> syn::Result<TokenStream> {
    Ok(match kind {
        "expr" => {
            let expression: syn::Expr = input.parse()?;
            quote::quote!((#expression))
        }
        "ident" => syn::Ident::parse_any(input)?.into_token_stream(),
        "item" => input.parse::<syn::Item>()?.into_token_stream(),
        "literal" => input.parse::<syn::Lit>()?.into_token_stream(),
        "meta" => input.parse::<syn::Meta>()?.into_token_stream(),
        "pat" => syn::Pat::parse_multi(input)?.into_token_stream(),
        "path" | "ty" => input.parse::<syn::Type>()?.into_token_stream(),
        "vis" => input.parse::<syn::Visibility>()?.into_token_stream(),
        _ => input.parse::<TokenTree>()?.into_token_stream(),
    })
}

fn write(template: &[Piece], matches: &Matches) -> TokenStream {
    let mut output = TokenStream::new();
    for piece in template {
        match piece {
            Piece::Token(token) => token.to_tokens(&mut output),
            Piece::Group(delimiter, inner) => {
                Group::new(*delimiter, write(inner, matches)).to_tokens(&mut output);
            }
            Piece::Variable(name, _) => match &matches[name] {
                Match::One(tokens) => tokens.to_tokens(&mut output),
                Match::Many(_) => panic!("${name} still repeats"),
            },
            Piece::Repeat(inner, separator) => {
                let repeating =
                    variables(inner).into_iter().filter_map(|name| match &matches[name] {
                        Match::Many(all) => Some((name, all)),
                        Match::One(_) => None,
                    });
                let repeating: Vec<_> = repeating.collect();
                for round in 0..repeating[0].1.len() {
                    let mut matches = matches.clone();
                    matches.extend(repeating.iter().map(|it| (it.0.clone(), it.1[round].clone())));
                    separator.as_ref().filter(|_| round > 0).to_tokens(&mut output);
                    output.extend(write(inner, &matches));
                }
            }
        }
    }
    output
}
