//! Functions marked `#[system]`, `#[rule]` or `#[command]`.

use super::Checker;
use crate::cfg;
use crate::game::{Command, Function, System};
use crate::signature::{self, Kind};
use quote::ToTokens;
use syn::{ItemFn, Meta, ReturnType, ext::IdentExt, spanned::Spanned};

impl Checker<'_> {
    pub(super) fn add_function(&mut self, module: usize, item: &ItemFn) -> Option<()> {
        let attributes = cfg::attributes(&item.attrs);
        let (role, options) = attributes.iter().find_map(|meta| {
            let name = &meta.path().segments.last()?.ident;
            let role = ["system", "rule", "command"].into_iter().find(|role| name == role)?;
            Some((role, meta.require_list().map(cfg::arguments).unwrap_or_default()))
        })?;
        let name = &item.sig.ident;
        if item.sig.generics.type_params().next().is_some() || item.sig.asyncness.is_some() {
            let message = format!("a {role} cannot be generic or async");
            return self.mistake(module, name.span(), message);
        }
        let path = [self.path_to(module, name, &item.vis)?, vec![name.clone()]].concat();
        let function = Function { path, parameters: signature::parameters(&item.sig) };
        if role == "command" {
            let help =
                attributes.iter().filter(|meta| meta.path().is_ident("doc")).filter_map(cfg::text);
            return self.add_command(module, item, function, &options, help.collect());
        }
        if let ReturnType::Type(_, ty) = &item.sig.output {
            return self.mistake(module, ty.span(), format!("a {role} returns nothing"));
        }
        let order = match options.as_slice() {
            [] => Some(0),
            [Meta::NameValue(option)] if option.path.is_ident("order") => {
                option.value.to_token_stream().to_string().replace(' ', "").parse().ok()
            }
            _ => None,
        };
        let Some(order) = order else {
            let message = format!("the one option is a whole number: `#[{role}(order = 1)]`");
            return self.mistake(module, options[0].span(), message);
        };
        let components = self.components(module, role, &function)?;
        if role == "system" && components.is_empty() {
            let message = "a system takes at least one component; for once a tick use `#[rule]`";
            return self.mistake(module, name.span(), message.into());
        }
        self.parts.systems.push(System { function, order, components });
        Some(())
    }

    fn components(
        &mut self,
        module: usize,
        role: &str,
        function: &Function,
    ) -> Option<Vec<syn::Ident>> {
        let (known, mut components) = (self.parts.components.clone(), Vec::new());
        for parameter in &function.parameters {
            let message = match (&parameter.kind, role) {
                (Kind::Cx, _) | (Kind::Me, "system") => continue,
                (Kind::Borrowed { path, .. }, "system") => {
                    let component =
                        self.declared(&["Component"], &known, module, &syn::parse_quote!(#path))?;
                    if !components.contains(&component) {
                        components.push(component);
                        continue;
                    }
                    format!("this system takes `{component}` twice")
                }
                (_, "system") => {
                    "a system takes `Me`, `&mut Cx` and components as `&T` or `&mut T`".into()
                }
                _ => "a rule takes only `&mut Cx`; for each entity use `#[system]`".into(),
            };
            return self.mistake(module, parameter.span, message);
        }
        Some(components)
    }

    fn add_command(
        &mut self,
        module: usize,
        item: &ItemFn,
        function: Function,
        options: &[Meta],
        help: Vec<String>,
    ) -> Option<()> {
        let (name, span) = (item.sig.ident.unraw().to_string(), item.sig.ident.span());
        if let Some(option) = options.iter().find(|option| !option.path().is_ident("cheat")) {
            return self.mistake(
                module,
                option.span(),
                "the one option is `#[command(cheat)]`".into(),
            );
        }
        if self.parts.commands.iter().any(|command| command.name == name) {
            return self.mistake(module, span, format!("another command is also called `{name}`"));
        }
        let mut after_optional = false;
        for parameter in &function.parameters {
            let message = match parameter.kind {
                Kind::Cx | Kind::Command => continue,
                Kind::Owned { optional: true, .. } => {
                    after_optional = true;
                    continue;
                }
                Kind::Owned { .. } | Kind::Text if !after_optional => continue,
                Kind::Owned { .. } | Kind::Text => "arguments that may be left out come last",
                _ => "a command takes `&mut Cx`, `&Command`, `&str` and `Data` types by value",
            };
            return self.mistake(module, parameter.span, message.into());
        }
        let first_paragraph =
            help.iter().map(|line| line.trim()).take_while(|line| !line.is_empty());
        let help = first_paragraph.collect::<Vec<_>>().join(" ").trim_end_matches('.').into();
        self.parts.commands.push(Command { name, function, help, cheat: !options.is_empty() });
        Some(())
    }
}
