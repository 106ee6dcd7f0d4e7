//! Wavefront OBJ: its vertices, faces and objects' names, and nothing else.

use std::collections::BTreeMap;
use std::io::Read;

use surefoot::{Plane, Vec3};

use super::triangles::{MOST_TRIANGLES, Point, Triangles, area_vector, check_corner, too_many};
use crate::support::files::to_utf8;
use crate::{Error, Place};

/// Cutting a face into triangles takes a time that grows with the square of its corners.
const MOST_CORNERS: usize = 4096;

pub(super) fn read(source: impl Read, name: &str, triangles: &mut Triangles) -> Result<(), Error> {
    let bytes = to_utf8(source, name)?;
    let at = |(line, cause): (usize, String)| Place::line(name, line).invalid(cause);
    // Names and comments come in any encoding.
    let ObjFile { points, faces, objects, groups, .. } = ObjFile::of(&String::from_utf8_lossy(&bytes)).map_err(at)?;
    // Some tools write one object for the file, and others a group for each material.
    let names = if objects.len() < 2 && groups.len() > objects.len() { groups } else { objects };
    for (number, (line, face)) in faces.into_iter().enumerate() {
        names.get(&number).inspect(|name| triangles.begin(name));
        let corners: Vec<_> = face.into_iter().map(|index| points[index]).collect();
        add_face(&corners, triangles).map_err(|cause| at((line, cause)))?;
    }
    Ok(())
}

/// A file cut down to positions and faces, and checked.
#[derive(Default)]
struct ObjFile {
    points: Vec<Point>,
    /// Each face's line, and its corners' places in `points`.
    faces: Vec<(usize, Vec<usize>)>,
    /// Each name, by the place of its first face.
    objects: BTreeMap<usize, String>,
    groups: BTreeMap<usize, String>,
    triangles: usize,
    /// The greatest vertex number that a face names, and its line.
    greatest: (i64, usize),
}

impl ObjFile {
    fn of(text: &str) -> Result<Self, (usize, String)> {
        let (mut file, mut statement) = (Self::default(), String::new());
        let lines = text.lines().flat_map(|line| line.trim_end().split('\r')).chain([""]);
        for (line, number) in lines.zip(1..) {
            let line = line.split('#').next().unwrap_or_default();
            statement.extend([line.trim_end_matches('\\'), " "]);
            let is_geometry = statement.trim_start().starts_with(['v', 'V', 'f', 'F']);
            if !(is_geometry && line.ends_with('\\')) {
                let mut words = statement.split_whitespace();
                match words.next() {
                    Some("v" | "V") => file.add_vertex(words).map_err(|cause| (number, cause))?,
                    Some("f" | "F") => file.add_face(words, number).map_err(|cause| (number, cause))?,
                    Some(word @ ("o" | "g")) => {
                        let names = if word == "o" { &mut file.objects } else { &mut file.groups };
                        names.insert(file.faces.len(), words.collect::<Vec<_>>().join(" "));
                    }
                    _ => {}
                }
                statement.clear();
            }
        }
        match file.greatest {
            (index, line) if index > file.points.len() as i64 => {
                Err((line, format!("a face names vertex {index}, but there are {}", file.points.len())))
            }
            _ => Ok(file),
        }
    }

    fn add_vertex<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) -> Result<(), String> {
        let mut point = Point::default();
        for value in &mut point {
            let word = words.next().ok_or("a vertex needs three numbers")?;
            *value = word.parse().map_err(|_| format!("`{word:.40}` is not a number, as in -1.5"))?;
        }
        check_corner(point)?;
        self.points.push(point);
        Ok(())
    }

    fn add_face<'a>(&mut self, words: impl Iterator<Item = &'a str>, line: usize) -> Result<(), String> {
        let (vertices, mut face) = (self.points.len() as i64, Vec::new());
        for word in words {
            let vertex = word.split('/').next().unwrap_or_default();
            let index = vertex.parse().ok().filter(|&index: &i64| index != 0 && index >= -vertices);
            let index = index.ok_or_else(|| format!("`{word:.40}` names no vertex; they count from 1"))?;
            if index > self.greatest.0 {
                self.greatest = (index, line);
            }
            face.push(if index < 0 { vertices + index } else { index - 1 } as usize);
        }
        let corners = face.len();
        if !(3..=MOST_CORNERS).contains(&corners) {
            return Err(format!("a face needs from 3 to {MOST_CORNERS} corners, not {corners}"));
        }
        self.faces.push((line, face));
        self.triangles += corners - 2;
        if self.triangles > MOST_TRIANGLES { Err(too_many()) } else { Ok(()) }
    }
}

/// A fan of triangles would cover the notch of a concave face, such as a doorway in a wall.
fn add_face(points: &[Point], triangles: &mut Triangles) -> Result<(), String> {
    let from_first = |point: &Point| Vec3::from([0, 1, 2].map(|axis| (point[axis] - points[0][axis]) as f32));
    let corners: Vec<_> = points.iter().map(from_first).collect();
    let opposes = |indices: [usize; 3], normal| area_vector(&indices.map(|index| corners[index])).dot(normal) < 0.0;
    let add = |indices: [usize; 3]| triangles.add(indices.map(|index| points[index]));
    let mut fan = (2..corners.len()).map(|end| [0, end - 1, end]);
    let folds = |plane: &Plane| fan.clone().any(|indices| opposes(indices, plane.normal));
    let Some(Plane { normal, .. }) = Plane::of_polygon(&corners).filter(|plane| corners.len() > 3 && folds(plane))
    else {
        return fan.try_for_each(add);
    };
    let flatten = |&Vec3 { x, y, z }: &Vec3| match normal {
        _ if normal.z.abs() > 0.5 => [x, y],
        _ if normal.y.abs() > 0.5 => [x, z],
        _ => [y, z],
    };
    let flat: Vec<f64> = corners.iter().flat_map(flatten).map(f64::from).collect();
    let cut = earcutr::earcut(&flat, &[], 2).map_err(|_| "a face cannot be cut into triangles")?;
    let wound = |&[a, b, c]: &[usize; 3]| if opposes([a, b, c], normal) { [a, c, b] } else { [a, b, c] };
    cut.as_chunks().0.iter().map(wound).try_for_each(add)
}
