//! Finding the part of the window that two frames draw differently.

use eframe::egui::Rect;
use eframe::egui::epaint::ClippedShape;

/// In pixels. Smoothing an edge, and rounding a shape to whole pixels, reach beyond its bounds.
const MARGIN_PX: f32 = 3.0;

/// Every pixel that a shape can change lies in this.
pub(super) fn reach(shape: &ClippedShape, pixels_per_point: f32) -> Rect {
    let bounds = shape
        .shape
        .visual_bounding_rect()
        .expand(MARGIN_PX / pixels_per_point);
    let bounds = shape.transform_after_tessellation * bounds;
    let reach = bounds.intersect(shape.clip_rect.expand(1.0 / pixels_per_point));
    if reach.is_positive() {
        reach
    } else {
        Rect::NOTHING
    }
}

/// Outside it, both frames draw the same shapes in the same order.
pub(super) fn changed_area(
    before: &[ClippedShape],
    after: &[ClippedShape],
    pixels_per_point: f32,
) -> Rect {
    let is_same = |(one, other): &(&ClippedShape, &ClippedShape)| one == other;
    let same_at_start = before.iter().zip(after).take_while(is_same).count();
    let [before, after] = [&before[same_at_start..], &after[same_at_start..]];
    let same_at_end = before
        .iter()
        .rev()
        .zip(after.iter().rev())
        .take_while(is_same)
        .count();
    let [before, after] = [before, after].map(|shapes| &shapes[..shapes.len() - same_at_end]);

    let mut area = Rect::NOTHING;
    for index in 0..before.len().max(after.len()) {
        if before.get(index) != after.get(index) {
            for shape in [before.get(index), after.get(index)].into_iter().flatten() {
                area |= reach(shape, pixels_per_point);
            }
        }
    }
    area
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Color32, Pos2, Shape, pos2, vec2};
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    /// Each overlaps the next, so that their order shows.
    fn squares(numbers: &[u8]) -> Vec<ClippedShape> {
        let square = |&number: &u8| {
            let rect = Rect::from_min_size(pos2(10.0 * f32::from(number), 0.0), vec2(15.0, 15.0));
            ClippedShape::new(
                Rect::EVERYTHING,
                Shape::rect_filled(rect, 0, Color32::from_gray(number)),
            )
        };
        numbers.iter().map(square).collect()
    }

    fn shapes_at(shapes: &[ClippedShape], point: Pos2) -> Vec<&ClippedShape> {
        let covering = shapes
            .iter()
            .filter(|shape| reach(shape, 1.0).contains(point));
        covering.collect()
    }

    #[test]
    fn only_where_a_shape_was_and_where_it_is_has_changed() {
        let area = changed_area(&squares(&[0, 3, 9]), &squares(&[0, 4, 9]), 1.0);
        assert_eq!([area.left(), area.right()], [27.0, 58.0]);
        assert!(!changed_area(&squares(&[0, 3]), &squares(&[0, 3]), 1.0).is_positive());
    }

    proptest! {
        #![proptest_config(crate::testing::seeded_config(200))]

        #[test]
        fn every_point_that_differs_is_in_the_changed_area(before in vec(0..8_u8, 0..6), after in vec(0..8_u8, 0..6)) {
            let [before, after] = [squares(&before), squares(&after)];
            let area = changed_area(&before, &after, 1.0);
            for point in (0..90_u8).map(|x| pos2(x.into(), 5.0)) {
                prop_assert!(area.contains(point) || shapes_at(&before, point) == shapes_at(&after, point));
            }
        }
    }
}
