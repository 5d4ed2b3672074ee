//! `#[derive(Data)]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{DeriveInput, Fields, Ident, Member, Type, Visibility, ext::IdentExt, spanned::Spanned};

/// A struct, or one variant of an enum.
struct Shape<'a> {
    path: TokenStream,
    fields: Vec<Field<'a>>,
    named: bool,
}

struct Field<'a> {
    member: Member,
    name: String,
    ty: &'a Type,
    public: bool,
    /// What the field is bound to in a pattern on `self`, and on `other`.
    this: Ident,
    other: Ident,
    /// `<Type as Data>`, placed so that a type which is not `Data` is an error at the field.
    data: TokenStream,
}

impl<'a> Shape<'a> {
    fn new(path: TokenStream, fields: &'a Fields) -> Self {
        let field = |(index, (field, member)): (usize, (&'a syn::Field, Member))| {
            let (ty, span) = (&field.ty, field.ty.span());
            Field {
                name: field.ident.as_ref().map_or(index.to_string(), |id| id.unraw().to_string()),
                member,
                ty,
                public: matches!(field.vis, Visibility::Public(_)) && field.ident.is_some(),
                this: format_ident!("this_{index}"),
                other: format_ident!("other_{index}"),
                data: quote_spanned!(span=> <#ty as engine::Data>),
            }
        };
        let named = matches!(fields, Fields::Named(_));
        Self {
            path,
            named,
            fields: fields.iter().zip(fields.members()).enumerate().map(field).collect(),
        }
    }

    fn pattern(&self, binding: impl for<'f> Fn(&'f Field) -> &'f Ident) -> TokenStream {
        let path = &self.path;
        let members = self.fields.iter().map(|field| &field.member);
        let bindings = self.fields.iter().map(binding);
        quote!(#path { #(#members: #bindings),* })
    }

    fn this(&self) -> TokenStream {
        self.pattern(|field| &field.this)
    }

    fn each(&self, code: impl Fn(&Field) -> TokenStream) -> TokenStream {
        self.fields.iter().map(code).collect()
    }

    /// Named fields are a record, one unnamed field is itself, and several are a list.
    fn value(&self) -> TokenStream {
        let values =
            self.fields.iter().map(|Field { data, this, .. }| quote!(#data::to_value(#this)));
        let names = self.fields.iter().map(|field| &field.name);
        match (self.named, self.fields.len()) {
            (true, _) | (_, 0) => quote!(engine::Value::record([#((#names, #values)),*])),
            (false, 1) => quote!(#(#values)*),
            (false, _) => quote!(engine::Value::List([#(#values),*].into())),
        }
    }

    fn assign(&self) -> TokenStream {
        let part = |Field { name, this, ty, .. }: &Field, value| quote!(assign.part::<#ty>(#name, #this, #value)?);
        let names: Vec<_> = self.fields.iter().map(|field| &field.name).collect();
        match (self.named, self.fields.as_slice()) {
            (true, _) | (_, []) => {
                let parts = self.fields.iter().map(|field| part(field, quote!(value)));
                quote! {
                    for (name, value) in assign.fields(value)? {
                        match name.as_str() {
                            #(#names => #parts,)*
                            _ => assign.skip(name, &[#(#names),*]),
                        }
                    }
                }
            }
            (false, [Field { data, this, .. }]) => quote!(#data::assign(#this, value, assign)?;),
            (false, fields) => {
                let count = fields.len();
                let parts =
                    fields.iter().enumerate().map(|(i, field)| part(field, quote!(&items[#i])));
                quote!(let items = assign.items(value, #count)?; #(#parts;)*)
            }
        }
    }
}

/// The `impl Data` for `input`, with the engine's crate at the path `engine`.
pub fn derive(input: &DeriveInput, engine: &TokenStream) -> syn::Result<TokenStream> {
    if let Some(lifetime) = input.generics.lifetimes().next() {
        let message = "state cannot borrow: own the value, or hold an `Entity`";
        return Err(syn::Error::new_spanned(lifetime, message));
    }
    let name = &input.ident;
    let (shapes, by_name) = match &input.data {
        syn::Data::Struct(item) => {
            let shape = Shape::new(quote!(Self), &item.fields);
            let by_name = struct_by_name(name, &shape);
            (vec![shape], by_name)
        }
        syn::Data::Enum(item) => {
            let idents: Vec<_> = item.variants.iter().map(|variant| &variant.ident).collect();
            let variants = item.variants.iter().zip(&idents);
            let shapes: Vec<_> = variants
                .map(|(variant, id)| Shape::new(quote!(Self::#id), &variant.fields))
                .collect();
            let by_name = enum_by_name(name, &idents, &shapes);
            (shapes, by_name)
        }
        syn::Data::Union(item) => {
            let message = "a union cannot be state: use an enum";
            return Err(syn::Error::new_spanned(item.union_token, message));
        }
    };

    let patterns: Vec<_> = shapes.iter().map(Shape::this).collect();
    let others = shapes.iter().map(|shape| shape.pattern(|field| &field.other));
    let hashes = shapes.iter().zip(0u64..).map(|(shape, index)| {
        let tag = (shapes.len() > 1).then(|| quote!(hasher.write(#index);));
        let fields =
            shape.each(|Field { data, this, .. }| quote!(#data::hash_into(#this, hasher);));
        quote!(#tag #fields)
    });
    let copies = shapes.iter().map(|shape| {
        shape.each(|Field { data, this, other, .. }| quote!(#data::copy_from(#this, #other);))
    });

    // A type with a list or a map gains nothing, and each crate that uses it would compile it again.
    let is_flat = |field: &Field| match field.ty {
        Type::Path(ty) => {
            ty.path.segments.iter().all(|it| it.arguments.is_none() && it.ident != "String")
        }
        _ => true,
    };
    let inline =
        shapes.iter().flat_map(|shape| &shape.fields).all(is_flat).then(|| quote!(#[inline]));

    let mut generics = input.generics.clone();
    for parameter in generics.type_params_mut() {
        parameter.bounds.push(syn::parse_quote!(engine::Data));
    }
    let (parameters, arguments, bounds) = generics.split_for_impl();
    Ok(quote! {
        const _: () = {
            use #engine as engine;
            use ::core::{option::Option, result::Result};

            #[automatically_derived]
            #[allow(unreachable_patterns, unused_variables, irrefutable_let_patterns)]
            impl #parameters engine::Data for #name #arguments #bounds {
                #inline
                fn hash_into(&self, hasher: &mut engine::data::Hasher) {
                    match self { #(#patterns => { #hashes })* }
                }

                #inline
                fn copy_from(&mut self, other: &Self) {
                    match (self, other) {
                        #((#patterns, #others) => { #copies })*
                        (this, _) => *this = ::core::clone::Clone::clone(other),
                    }
                }

                #by_name
            }
        };
    })
}

fn conversions(to_value: &TokenStream, assign: &TokenStream, kind: &TokenStream) -> TokenStream {
    quote! {
        fn to_value(&self) -> engine::Value {
            #to_value
        }

        fn assign(
            &mut self,
            value: &engine::Value,
            assign: &mut engine::data::Assign,
        ) -> Result<(), engine::Error> {
            #assign
            Result::Ok(())
        }

        fn kind() -> engine::data::Kind {
            #kind
        }
    }
}

fn struct_by_name(name: &Ident, shape: &Shape) -> TokenStream {
    let (name, this, value, assign) =
        (name.to_string(), shape.this(), shape.value(), shape.assign());
    let public = || shape.fields.iter().filter(|field| field.public);
    let names: Vec<_> = public().map(|field| &field.name).collect();
    let members: Vec<_> = public().map(|field| &field.member).collect();
    let data: Vec<_> = public().map(|field| &field.data).collect();
    let types = public().map(|field| field.ty);
    let kind = match (shape.named, shape.fields.as_slice()) {
        (false, [Field { data, .. }]) => quote!(#data::kind()),
        _ => quote!(engine::data::Kind::Record(#name, [#((#names, #data::kind())),*].into())),
    };
    let conversions =
        conversions(&quote!(let #this = self; #value), &quote!(let #this = self; #assign), &kind);
    quote! {
        const VARIABLES: &'static [&'static str] = &[#(#names),*];

        #conversions

        fn variable(&self, name: &str) -> Option<engine::Value> {
            match name {
                #(#names => Option::Some(#data::to_value(&self.#members)),)*
                _ => Option::None,
            }
        }

        fn variable_hash(&self, name: &str) -> Option<u64> {
            match name {
                #(#names => Option::Some(#data::state_hash(&self.#members)),)*
                _ => Option::None,
            }
        }

        fn set_variable(&mut self, name: &str, value: &engine::Value) -> Result<(), engine::Error> {
            match name {
                #(#names => engine::data::Assign::whole::<#types>(&mut self.#members, value),)*
                _ => Result::Err(engine::Error::unknown("variable", name, <Self as engine::Data>::VARIABLES)),
            }
        }
    }
}

fn enum_by_name(name: &Ident, variants: &[&Ident], shapes: &[Shape]) -> TokenStream {
    let names: Vec<_> = variants.iter().map(|variant| variant.unraw().to_string()).collect();
    let patterns: Vec<_> = shapes.iter().map(Shape::this).collect();
    let values = shapes.iter().zip(&names).map(|(shape, name)| {
        let inner = shape.value();
        match shape.fields.as_slice() {
            [] => quote!(engine::Value::from(#name)),
            _ => quote!(engine::Value::record([(#name, #inner)])),
        }
    });
    let blanks = shapes.iter().map(|Shape { path, fields, .. }| {
        let members = fields.iter().map(|field| &field.member);
        quote!(#path { #(#members: ::core::default::Default::default()),* })
    });
    let assigns = shapes.iter().map(Shape::assign);
    let indices = 0..shapes.len();
    let assign = quote! {
        let (variant, inner) = assign.variant(value, &[#(#names),*])?;
        match variant {
            #(#indices => {
                if !::core::matches!(self, #patterns) {
                    *self = #blanks;
                }
                if let (Option::Some(value), #patterns) = (inner, self) {
                    #assigns
                }
            })*
            _ => {}
        }
    };
    let name = name.to_string();
    let kind = if shapes.iter().all(|shape| shape.fields.is_empty()) {
        quote!(engine::data::Kind::Choice(#name, &[#(#names),*]))
    } else {
        quote!(engine::data::Kind::Other)
    };
    conversions(&quote!(match self { #(#patterns => #values,)* }), &assign, &kind)
}
