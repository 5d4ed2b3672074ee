//! Goes from the number of a class, component or event to its type, with no `dyn`.

use super::Schema;
use crate::{Class, Component, Event};

pub trait ClassVisitor<G: Schema> {
    type Output;
    fn visit<T: Class<Game = G>>(self) -> Self::Output;
}

pub trait ComponentVisitor<G: Schema> {
    type Output;
    fn visit<T: Component<Game = G>>(self) -> Self::Output;
}

pub trait EventVisitor<G: Schema> {
    type Output;
    fn visit<T: Event<Game = G>>(self) -> Self::Output;
}

/// A closure that is generic over a class, component or event of the game `G`.
///
/// `visit!(Class C = table, |a: &'v A, ...| -> R { ... })` runs the body with `C` as that table's
/// class, and gives `Some(R)`, or `None` if there is no such class. The parameters are taken from
/// the variables of their names, and references among them have the lifetime `'v`, or `'c`
/// inside a `Cx`.
macro_rules! visit {
    (Class $($rest:tt)*) => { $crate::schema::visit!(@ Class ClassVisitor visit_class $($rest)*) };
    (Component $($rest:tt)*) => {
        $crate::schema::visit!(@ Component ComponentVisitor visit_component $($rest)*)
    };
    (Event $($rest:tt)*) => { $crate::schema::visit!(@ Event EventVisitor visit_event $($rest)*) };
    (@ $role:ident $visitor:ident $function:ident $T:ident = $id:expr,
        |$($name:ident: $type:ty),*| -> $output:ty $body:block
    ) => {{
        struct Visit<'v, 'c, G: $crate::schema::Schema> {
            $($name: $type,)*
            game: core::marker::PhantomData<&'v &'c G>,
        }

        impl<'v, G: $crate::Game> $crate::schema::$visitor<G> for Visit<'v, '_, G> {
            type Output = $output;

            #[inline]
            fn visit<$T: $crate::$role<Game = G>>(self) -> $output {
                $(let $name = self.$name;)*
                $body
            }
        }

        G::$function($id, Visit::<G> { $($name,)* game: core::marker::PhantomData })
    }};
}

pub(crate) use visit;
