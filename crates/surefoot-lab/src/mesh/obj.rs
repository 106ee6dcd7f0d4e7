//! Wavefront OBJ: its vertices and faces, and nothing else.

use std::path::Path;

use surefoot::{Plane, Vec3};

use super::triangles::{MOST_TRIANGLES, Triangles, area_vector, check_corner, too_many};
use crate::files::{MOST_TEXT, read_bytes, to_utf8};
use crate::{Error, Place};

/// Cutting a face into triangles takes a time that grows with the square of its corners.
const MOST_CORNERS: usize = 4096;

pub(super) fn read(path: &Path, triangles: &mut Triangles) -> Result<(), Error> {
    let name = path.display().to_string();
    let bytes = to_utf8(&read_bytes(path, MOST_TEXT)?, &name)?;
    let at = |(line, cause): (usize, String)| Place::line(&name, line).invalid(cause);
    // Names and comments come in any encoding.
    let Bare { text, face_lines, .. } = Bare::of(&String::from_utf8_lossy(&bytes)).map_err(at)?;
    let options = tobj::LoadOptions::default();
    let (models, _) = tobj::load_obj_buf(&mut text.as_bytes(), &options, |_| Ok(Default::default()))
        .map_err(|cause| Place::file(&name).invalid(cause.to_string()))?;
    for tobj::Model { mesh, .. } in models {
        let points = mesh.positions.as_chunks::<3>().0;
        let mut corners = mesh.indices.iter().map(|&index| Vec3::from(points[index as usize]));
        for (place, &line) in face_lines.iter().enumerate() {
            let count = mesh.face_arities.get(place).map_or(3, |&count| count as usize);
            add_face(&corners.by_ref().take(count).collect::<Vec<_>>(), triangles)
                .map_err(|cause| at((line, cause)))?;
        }
    }
    Ok(())
}

/// A file cut down to positions and faces, and checked, because `tobj` names no line in its errors and refuses a
/// file for the sake of its colours or normals.
#[derive(Default)]
struct Bare {
    text: String,
    face_lines: Vec<usize>,
    vertices: i64,
    triangles: usize,
    /// The greatest vertex number that a face names, and its line.
    greatest: (i64, usize),
}

impl Bare {
    fn of(text: &str) -> Result<Self, (usize, String)> {
        let (mut bare, mut statement) = (Self::default(), String::new());
        let lines = text.lines().flat_map(|line| line.trim_end().split('\r')).chain([""]);
        for (line, number) in lines.zip(1..) {
            let line = line.split('#').next().unwrap_or_default();
            statement.extend([line.trim_end_matches('\\'), " "]);
            let is_geometry = statement.trim_start().starts_with(['v', 'V', 'f', 'F']);
            if !(is_geometry && line.ends_with('\\')) {
                let mut words = statement.split_whitespace();
                match words.next() {
                    Some("v" | "V") => bare.add_vertex(words).map_err(|cause| (number, cause))?,
                    Some("f" | "F") => bare.add_face(words, number).map_err(|cause| (number, cause))?,
                    _ => {}
                }
                statement.clear();
            }
        }
        match bare.greatest {
            (index, line) if index > bare.vertices => {
                Err((line, format!("a face names vertex {index}, but there are {}", bare.vertices)))
            }
            _ => Ok(bare),
        }
    }

    fn add_vertex<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) -> Result<(), String> {
        self.text.push('v');
        for _ in 0..3 {
            let word = words.next().ok_or("a vertex needs three numbers")?;
            let value = word.parse().map_err(|_| format!("`{word:.40}` is not a number, as in -1.5"))?;
            check_corner(Vec3::new(value, 0.0, 0.0))?;
            self.text.extend([" ", word]);
        }
        self.text.push('\n');
        self.vertices += 1;
        Ok(())
    }

    fn add_face<'a>(&mut self, words: impl Iterator<Item = &'a str>, line: usize) -> Result<(), String> {
        self.text.push('f');
        let mut corners = 0;
        for word in words {
            let vertex = word.split('/').next().unwrap_or_default();
            let index = vertex.parse().ok().filter(|&index: &i64| index != 0 && index >= -self.vertices);
            let index = index.ok_or_else(|| format!("`{word:.40}` names no vertex; they count from 1"))?;
            if index > self.greatest.0 {
                self.greatest = (index, line);
            }
            self.text.extend([" ", vertex]);
            corners += 1;
        }
        if !(3..=MOST_CORNERS).contains(&corners) {
            return Err(format!("a face needs from 3 to {MOST_CORNERS} corners, not {corners}"));
        }
        self.text.push('\n');
        self.face_lines.push(line);
        self.triangles += corners - 2;
        if self.triangles > MOST_TRIANGLES { Err(too_many()) } else { Ok(()) }
    }
}

/// A fan of triangles would cover the notch of a concave face, such as a doorway in a wall.
fn add_face(corners: &[Vec3], triangles: &mut Triangles) -> Result<(), String> {
    let mut fan = (2..corners.len()).map(|end| [corners[0], corners[end - 1], corners[end]]);
    let folds = |plane: &Plane| fan.clone().any(|triangle| area_vector(&triangle).dot(plane.normal) < 0.0);
    let Some(Plane { normal, .. }) = Plane::of_polygon(corners).filter(|plane| corners.len() > 3 && folds(plane))
    else {
        return fan.try_for_each(|triangle| triangles.add(triangle));
    };
    let flatten = |&Vec3 { x, y, z }: &Vec3| match normal {
        _ if normal.z.abs() > 0.5 => [x, y],
        _ if normal.y.abs() > 0.5 => [x, z],
        _ => [y, z],
    };
    let flat: Vec<f64> = corners.iter().flat_map(flatten).map(f64::from).collect();
    let cut = earcutr::earcut(&flat, &[], 2).map_err(|_| "a face cannot be cut into triangles")?;
    cut.as_chunks::<3>().0.iter().try_for_each(|indices| {
        let triangle @ [a, b, c] = indices.map(|index| corners[index]);
        triangles.add(if area_vector(&triangle).dot(normal) < 0.0 { [a, c, b] } else { triangle })
    })
}
