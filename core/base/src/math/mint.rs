//! Conversions to and from `mint`, which glam, nalgebra and others also convert with.

use super::Vec2;

macro_rules! conversions {
    ($($type:ident)*) => {$(
        impl From<mint::$type<f32>> for Vec2 {
            #[inline]
            fn from(mint::$type { x, y }: mint::$type<f32>) -> Self {
                Self { x, y }
            }
        }

        impl From<Vec2> for mint::$type<f32> {
            #[inline]
            fn from(Vec2 { x, y }: Vec2) -> Self {
                Self { x, y }
            }
        }
    )*};
}

conversions!(Point2 Vector2);

impl mint::IntoMint for Vec2 {
    type MintType = mint::Vector2<f32>;
}

#[cfg(test)]
mod tests {
    use crate::{Data, Vec2, data::Foreign};

    #[test]
    fn vectors_and_points_convert_both_ways_and_can_be_state() {
        let ours = Vec2::new(1.5, -2.0);
        let (vector, point) = (mint::Vector2::from(ours), mint::Point2::from(ours));
        assert_eq!([vector.x, vector.y, point.x, point.y], [1.5, -2.0, 1.5, -2.0]);
        assert_eq!([Vec2::from(vector), Vec2::from(point)], [ours; 2]);
        assert_eq!(Foreign::<_, Vec2>::new(vector).state_hash(), ours.state_hash());
    }
}
