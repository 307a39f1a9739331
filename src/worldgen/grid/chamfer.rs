//! Carries least values across a grid in one sweep down and one up: a chamfer transform.

use std::f32::consts::SQRT_2;

use multiversion::multiversion;

use super::Grid;

/// Lowers each value to that of any other plus `step` for each cell between them. A cell that is
/// lowered takes the other's tag. Where no tags are wanted, give a grid of `()`.
pub fn spread<T: Copy>(values: &mut Grid<f32>, tags: &mut Grid<T>, step: f32) {
    let width = values.width;
    let mut rows: Vec<_> =
        values.cells.chunks_mut(width).zip(tags.cells.chunks_mut(width)).collect();
    for is_eastward in [true, false] {
        let Some((values, tags)) = rows.first() else { return };
        let first = (values.to_vec(), tags.to_vec());
        let mut before = (&first.0[..], &first.1[..]);
        for (values, tags) in &mut rows {
            offer((values, tags), before, step);
            offer((&mut values[1..], &mut tags[1..]), before, SQRT_2 * step);
            offer((values, tags), (&before.0[1..], &before.1[1..]), SQRT_2 * step);
            match is_eastward {
                true => carry(values.iter_mut().zip(tags.iter_mut()), step),
                false => carry(values.iter_mut().zip(tags.iter_mut()).rev(), step),
            }
            before = (values, tags);
        }
        rows.reverse();
    }
}

/// Offers each cell of a row the one at the same place in `from`, which is `apart` away.
#[multiversion(targets("x86_64+avx2"))]
fn offer<T: Copy>(to: (&mut [f32], &mut [T]), from: (&[f32], &[T]), apart: f32) {
    for ((value, tag), (&other, &other_tag)) in
        to.0.iter_mut().zip(to.1).zip(from.0.iter().zip(from.1))
    {
        let is_less = other + apart < *value;
        *value = std::hint::select_unpredictable(is_less, other + apart, *value);
        *tag = std::hint::select_unpredictable(is_less, other_tag, *tag);
    }
}

/// Offers each cell the one before it.
#[inline]
fn carry<'a, T: Copy + 'a>(mut cells: impl Iterator<Item = (&'a mut f32, &'a mut T)>, step: f32) {
    let Some((&mut mut last, &mut mut last_tag)) = cells.next() else { return };
    for (value, tag) in cells {
        if last + step < *value {
            (*value, *tag) = (last + step, last_tag);
        }
        (last, last_tag) = (*value, *tag);
    }
}
