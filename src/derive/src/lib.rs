//! The derives of `portico_base::stored`. What they generate is not generic and cannot fail, so it costs
//! little to compile.
//!
//! | attribute | on | effect |
//! | --- | --- | --- |
//! | `#[stored(name = "old")]` | a field or variant | its name in files, when Rust has another |
//! | `#[stored(skip)]`, `#[stored(skip = "expression")]` | a field | left out; it is read as its default, or that |
//! | `#[stored(sealed)]` | a struct | its ids lead only into itself, and `is_sound` checks them once it is read |

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Fields, Ident, LitStr, Member, Result, Type, parse_macro_input};

#[derive(Default)]
struct Settings {
    name: Option<String>,
    stand_in: Option<TokenStream>,
    is_sealed: bool,
}

fn settings(attributes: &[Attribute]) -> Result<Settings> {
    let mut settings = Settings::default();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("stored")) {
        attribute.parse_nested_meta(|meta| {
            if meta.path.is_ident("name") {
                settings.name = Some(meta.value()?.parse::<LitStr>()?.value());
            } else if meta.path.is_ident("skip") && meta.input.is_empty() {
                settings.stand_in = Some(quote!(::std::default::Default::default()));
            } else if meta.path.is_ident("skip") {
                settings.stand_in = Some(meta.value()?.parse::<LitStr>()?.parse()?);
            } else if meta.path.is_ident("sealed") {
                settings.is_sealed = true;
            } else {
                return Err(meta.error("expected `name`, `skip` or `sealed`"));
            }
            Ok(())
        })?;
    }
    Ok(settings)
}

struct Field<'a> {
    member: Member,
    binding: Ident,
    name: String,
    ty: &'a Type,
    stand_in: Option<TokenStream>,
}

/// A struct, or one variant of an enum.
struct Form<'a> {
    path: TokenStream,
    name: String,
    is_default: bool,
    fields: Vec<Field<'a>>,
}

impl<'a> Form<'a> {
    fn new(path: TokenStream, name: &Ident, attributes: &[Attribute], fields: &'a Fields) -> Result<Self> {
        let field = |(index, (field, member)): (usize, (&'a syn::Field, Member))| {
            let Settings { name, stand_in, .. } = settings(&field.attrs)?;
            let own = || field.ident.as_ref().map_or(index.to_string(), |name| name.unraw().to_string());
            let binding = format_ident!("field{index}");
            Ok(Field { member, binding, name: name.unwrap_or_else(own), ty: &field.ty, stand_in })
        };
        Ok(Self {
            path,
            name: settings(attributes)?.name.unwrap_or_else(|| name.to_string()),
            is_default: attributes.iter().any(|attribute| attribute.path().is_ident("default")),
            fields: fields.iter().zip(fields.members()).enumerate().map(field).collect::<Result<_>>()?,
        })
    }

    fn kept(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(|field| field.stand_in.is_none())
    }

    /// A match arm that does `first`, and then calls `method` on each field.
    fn arm(&self, first: TokenStream, method: TokenStream) -> TokenStream {
        let path = &self.path;
        let members = self.kept().map(|field| &field.member);
        let bindings: Vec<_> = self.kept().map(|field| &field.binding).collect();
        quote!(#path { #(#members: #bindings,)* .. } => { #first #(#method(#bindings, other);)* })
    }

    fn decoded(&self) -> TokenStream {
        let path = &self.path;
        let members = self.fields.iter().map(|field| &field.member);
        let decode = || quote!(::portico_base::Encoded::decode(input));
        let values = self.fields.iter().map(|field| field.stand_in.clone().unwrap_or_else(decode));
        quote!(#path { #(#members: #values),* })
    }

    fn described_fields(&self) -> TokenStream {
        let (names, types): (Vec<_>, Vec<_>) = self.kept().map(|field| (&field.name, field.ty)).unzip();
        quote!(&[#((#names, <#types as ::portico_base::Stored>::shape)),*])
    }
}

struct Subject<'a> {
    name: &'a Ident,
    is_enum: bool,
    is_sealed: bool,
    forms: Vec<Form<'a>>,
}

impl<'a> Subject<'a> {
    fn new(input: &'a DeriveInput) -> Result<Self> {
        let variant = |variant: &'a syn::Variant| {
            let name = &variant.ident;
            Form::new(quote!(Self::#name), name, &variant.attrs, &variant.fields)
        };
        let forms = match &input.data {
            Data::Struct(data) => vec![Form::new(quote!(Self), &input.ident, &[], &data.fields)?],
            Data::Enum(data) => data.variants.iter().map(variant).collect::<Result<_>>()?,
            Data::Union(_) => return Err(syn::Error::new(Span::call_site(), "a union cannot be stored")),
        };
        let (is_enum, is_sealed) = (matches!(input.data, Data::Enum(_)), settings(&input.attrs)?.is_sealed);
        Ok(Self { name: &input.ident, is_enum, is_sealed, forms })
    }

    fn encoded(&self) -> TokenStream {
        let Self { name, is_enum, forms, .. } = self;
        let arms = forms.iter().zip(0u64..).map(|(form, number)| {
            let tag = if *is_enum { quote!(other.number(#number);) } else { quote!() };
            form.arm(tag, quote!(::portico_base::Encoded::encode))
        });
        let (first, count, numbers) = (forms[0].decoded(), forms.len(), 1..forms.len());
        let others = forms[1..].iter().map(Form::decoded);
        let decode = if *is_enum {
            quote!(match input.below(#count) { #(#numbers => #others,)* _ => #first })
        } else if self.is_sealed {
            quote!(let value = #first; input.require(value.is_sound()); value)
        } else {
            first
        };
        quote! {
            #[automatically_derived]
            impl ::portico_base::Encoded for #name {
                fn encode(&self, other: &mut ::portico_base::stored::Encoder) {
                    match self { #(#arms)* }
                }

                fn decode(input: &mut ::portico_base::stored::Decoder) -> Self {
                    #decode
                }
            }
        }
    }

    fn stored(&self) -> TokenStream {
        let Self { name, forms, .. } = self;
        let (text, fields) = (name.to_string(), forms.iter().map(Form::described_fields));
        let shape = if self.is_enum {
            let names = forms.iter().map(|form| &form.name);
            let default = forms.iter().position(|form| form.is_default);
            let default = default.map_or(quote!(None), |index| quote!(Some(#index)));
            quote!(Enum { name: #text, variants: &[#((#names, #fields)),*], default: #default })
        } else {
            quote!(Struct { name: #text, fields: #(#fields)* })
        };
        let arms = forms.iter().map(|form| form.arm(quote!(), quote!(::portico_base::Stored::links)));
        let links = if self.is_sealed { quote!() } else { quote!(match self { #(#arms)* }) };
        let encoded = self.encoded();
        // With `inline`, these two are compiled only by the crates that call them.
        quote! {
            #encoded

            #[automatically_derived]
            impl ::portico_base::Stored for #name {
                #[inline]
                fn shape() -> ::portico_base::stored::Shape {
                    ::portico_base::stored::Shape::#shape
                }

                #[inline]
                fn links(&mut self, other: &mut dyn FnMut(&mut ::portico_base::stored::Link)) {
                    #links
                }
            }
        }
    }
}

fn expand(tokens: proc_macro::TokenStream, write: fn(&Subject) -> TokenStream) -> proc_macro::TokenStream {
    let input = parse_macro_input!(tokens as DeriveInput);
    Subject::new(&input).map_or_else(syn::Error::into_compile_error, |subject| write(&subject)).into()
}

#[proc_macro_derive(Encoded, attributes(stored))]
pub fn encoded(tokens: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(tokens, |subject| subject.encoded())
}

/// Implements `Encoded` too.
#[proc_macro_derive(Stored, attributes(stored))]
pub fn stored(tokens: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(tokens, |subject| subject.stored())
}

/// `Stored`, for a type inside `bitflags!`.
#[proc_macro_derive(StoredFlags)]
pub fn stored_flags(tokens: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let name = parse_macro_input!(tokens as DeriveInput).ident;
    let text = name.to_string();
    quote! {
        #[automatically_derived]
        impl ::portico_base::Encoded for #name {
            fn encode(&self, output: &mut ::portico_base::stored::Encoder) {
                output.number(self.bits().into());
            }

            fn decode(input: &mut ::portico_base::stored::Decoder) -> Self {
                let flags = Self::from_bits(input.narrow());
                input.require(flags.is_some());
                flags.unwrap_or(Self::empty())
            }
        }

        #[automatically_derived]
        impl ::portico_base::Stored for #name {
            #[inline]
            fn shape() -> ::portico_base::stored::Shape {
                let flags = Self::all().iter_names().map(|(name, flag)| (name, flag.bits().into()));
                ::portico_base::stored::Shape::Flags { name: #text, flags: flags.collect() }
            }

            #[inline]
            fn links(&mut self, _: &mut dyn FnMut(&mut ::portico_base::stored::Link)) {}
        }
    }
    .into()
}
