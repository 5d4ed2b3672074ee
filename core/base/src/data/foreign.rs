use super::{Assign, Data, Hasher, Kind, Value};
use crate::Error;
use core::ops::{Deref, DerefMut};
use core::{fmt, marker::PhantomData};

/// Makes another crate's type `T` state, by way of a [`Data`] type that it converts to and from.
///
/// It is hashed, saved and edited as an `As`, and dereferences to the `T`. The two conversions
/// must lose nothing. Where the crate has none, write a struct and its two `From`s.
///
/// ```
/// use core::net::Ipv4Addr;
/// use miniflow_core::{Data, data::Foreign};
///
/// #[derive(Clone, Default, Data)]
/// struct Terminal {
///     address: Foreign<Ipv4Addr, u32>, // or Foreign<glam::Vec2, [f32; 2]>
/// }
///
/// let terminal = Terminal { address: Ipv4Addr::new(10, 0, 0, 7).into() };
/// assert!(terminal.address.is_private());
/// assert_eq!(terminal.to_value().to_string(), "{address: 167772167}");
/// ```
pub struct Foreign<T, As>(T, PhantomData<fn() -> As>);

impl<T, As> Foreign<T, As> {
    /// Wraps a value.
    pub const fn new(value: T) -> Self {
        Self(value, PhantomData)
    }

    /// The value.
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T, As> From<T> for Foreign<T, As> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T, As> Deref for Foreign<T, As> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T, As> DerefMut for Foreign<T, As> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Clone, As> Clone for Foreign<T, As> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

impl<T: Copy, As> Copy for Foreign<T, As> {}

impl<T, As: Default + Into<T>> Default for Foreign<T, As> {
    fn default() -> Self {
        Self::new(As::default().into())
    }
}

impl<T: PartialEq, As> PartialEq for Foreign<T, As> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: fmt::Debug, As> fmt::Debug for Foreign<T, As> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Clone + Send + Into<As> + 'static, As: Data + Into<T>> Data for Foreign<T, As> {
    fn hash_into(&self, hasher: &mut Hasher) {
        self.0.clone().into().hash_into(hasher);
    }

    fn to_value(&self) -> Value {
        self.0.clone().into().to_value()
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        let mut plain: As = self.0.clone().into();
        plain.assign(value, assign)?;
        self.0 = plain.into();
        Ok(())
    }

    fn kind() -> Kind {
        As::kind()
    }
}
