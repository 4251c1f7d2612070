//! Converts sprites and strings to Rust code at build time. The `tiltcade` crate re-exports these
//! macros and documents them.

mod glyph;
mod sprite;
mod strings;

use std::path::Path;

use proc_macro::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{LitInt, LitStr, Token, parse_macro_input};

mod keyword {
    syn::custom_keyword!(frames);
}

struct SpriteArgs {
    path: LitStr,
    frames: u16,
}

impl Parse for SpriteArgs {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let path = input.parse()?;
        if input.parse::<Option<Token![,]>>()?.is_none() || input.is_empty() {
            return Ok(Self { path, frames: 1 });
        }
        input.parse::<keyword::frames>()?;
        input.parse::<Token![=]>()?;
        Ok(Self { path, frames: input.parse::<LitInt>()?.base10_parse()? })
    }
}

#[proc_macro]
pub fn sprite(input: TokenStream) -> TokenStream {
    let SpriteArgs { path, frames } = parse_macro_input!(input);
    match expand_file(&path, |png| sprite::expand(png, frames)) {
        Ok(code) => quote!({ #code }).into(),
        Err(error) => error.into_compile_error().into(),
    }
}

#[proc_macro]
pub fn strings(input: TokenStream) -> TokenStream {
    expand_file(&parse_macro_input!(input), strings::expand)
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

/// The glyphs from space to tilde, for the engine's own use.
#[doc(hidden)]
#[proc_macro]
pub fn ascii_glyphs(_: TokenStream) -> TokenStream {
    let glyphs =
        (' '..='~').map(|character| glyph::pack(character).expect("the font covers ASCII"));
    glyph::generate_table(glyphs).into()
}

/// Applies `expand` to the file at `path`, and makes cargo rebuild when the file changes.
fn expand_file(
    path: &LitStr,
    expand: impl FnOnce(&[u8]) -> Result<proc_macro2::TokenStream, String>,
) -> syn::Result<proc_macro2::TokenStream> {
    let build_error = |cause| syn::Error::new(path.span(), format!("{}: {cause}", path.value()));
    let root = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    let file = Path::new(&root).join(path.value());
    let bytes = std::fs::read(&file).map_err(|error| {
        build_error(format!("{error}. Paths are relative to the directory of Cargo.toml"))
    })?;
    let code = expand(&bytes).map_err(build_error)?;
    let file = file.to_string_lossy();
    Ok(quote! {
        const _: &[u8] = ::core::include_bytes!(#file);
        #code
    })
}
