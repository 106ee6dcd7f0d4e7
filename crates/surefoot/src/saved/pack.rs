//! Shared geometry to items, each once.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use super::item::{
    Item, Link, Number, SavedBlock, SavedBuilding, SavedMesh, SavedModel, SavedObject, SavedPart, SavedRoom, SavedTable,
};
use crate::level::{Animation, Block, Model, ModelDef, Part, RoomDef, RoomShape};
use crate::motion::{MotionTable, MotionTableDef};
use crate::shape::Mesh;

pub(super) type Shared = dyn Any + Send + Sync;

#[derive(Debug, Default)]
pub(super) struct Packer {
    /// By address, which is only looked up, so it decides no order.
    numbers: BTreeMap<usize, Number>,
    /// By number. A weak pointer keeps an address from being used again, and lets the geometry go.
    pub packed: Vec<Weak<Shared>>,
    /// Those that have not been handed over yet.
    pub items: Vec<Item>,
}

impl Packer {
    fn once<T: Any + Send + Sync>(&mut self, shared: &Arc<T>, pack: impl FnOnce(&mut Self) -> Item) -> Number {
        let address = Arc::as_ptr(shared).addr();
        if let Some(&number) = self.numbers.get(&address) {
            return number;
        }
        let item = pack(self);
        let number = self.packed.len() as Number;
        self.numbers.insert(address, number);
        self.packed.push(Arc::<T>::downgrade(shared));
        self.items.push(item);
        number
    }

    fn animation(&mut self, animation: &Arc<Animation>) -> Number {
        self.once(animation, |_| Item::Animation(animation.frames().to_vec()))
    }

    fn room_shape(&mut self, shape: &Arc<RoomShape>) -> Number {
        self.once(shape, |_| Item::RoomShape { planes: shape.planes().to_vec(), walls: mesh(shape.walls()) })
    }

    fn part(&mut self, part: &Part) -> SavedPart {
        let Part { mesh: ref shared, bounds, ball, scale, billboard } = *part;
        let mesh = shared.as_ref().map(|shared| self.once(shared, |_| Item::Mesh(mesh(shared))));
        SavedPart { mesh, bounds, ball, scale, billboard }
    }

    pub fn model(&mut self, model: &Arc<Model>) -> Link {
        match model.def().source {
            Some(source) => Link::Source(source),
            None => Link::Item(self.once(model, |packer| Item::Model(Box::new(packer.model_def(model.def()))))),
        }
    }

    fn model_def(&mut self, def: &ModelDef) -> SavedModel {
        SavedModel {
            parts: def.parts.iter().map(|part| self.part(part)).collect(),
            placements: def.placements.clone(),
            holding_places: def.holding_places.clone(),
            spheres: def.spheres.clone(),
            cylinders: def.cylinders.clone(),
            height: def.height,
            radius: def.radius,
            step_up: def.step_up,
            step_down: def.step_down,
            sorting_sphere: def.sorting_sphere,
            free_heading: def.free_heading,
            default_animation: def.default_animation.as_ref().map(|animation| self.animation(animation)),
            default_motion_table: def.default_motion_table,
        }
    }

    pub fn table(&mut self, table: &Arc<MotionTable>) -> Link {
        match table.def().source {
            Some(source) => Link::Source(source),
            None => Link::Item(self.once(table, |packer| Item::MotionTable(packer.table_def(table.def())))),
        }
    }

    fn table_def(&mut self, def: &MotionTableDef) -> SavedTable {
        SavedTable {
            default_style: def.default_style,
            default_substates: def.default_substates.clone().into_iter().collect(),
            cycles: def.cycles.clone().into_iter().collect(),
            modifiers: def.modifiers.clone().into_iter().collect(),
            links: def.links.clone().into_iter().collect(),
            animations: def.animations.iter().map(|(&id, animation)| (id, self.animation(animation))).collect(),
        }
    }

    pub fn block(&mut self, block: &Arc<Block>) -> Link {
        match block.source() {
            Some(source) => Link::Source(source),
            None => Link::Item(self.once(block, |packer| Item::Block(packer.block_contents(block)))),
        }
    }

    fn block_contents(&mut self, block: &Block) -> SavedBlock {
        let rooms = block.rooms().map(|room| self.room(room)).collect();
        let buildings = block.buildings().map(|building| SavedBuilding {
            model: self.model(&building.model),
            frame: building.frame.as_stored(),
            entrances: building.entrances.clone(),
        });
        let buildings = buildings.collect();
        let objects = block.objects().iter().map(|object| SavedObject {
            model: self.model(object.model()),
            position: object.position(),
            scale: object.scale(),
        });
        let (terrain, keepers) = (block.terrain().cloned().map(Box::new), block.land_keepers().to_vec());
        SavedBlock { id: block.id(), terrain, rooms, keepers, buildings, objects: objects.collect() }
    }

    fn room(&mut self, room: &RoomDef) -> SavedRoom {
        let RoomDef { index, shape, frame, portals, visible, seen_from_outside, habitable, keeper } = room.clone();
        let (shape, frame) = (self.room_shape(&shape), frame.as_stored());
        SavedRoom { index, shape, frame, portals, visible, seen_from_outside, habitable, keeper }
    }
}

fn mesh(mesh: &Mesh) -> SavedMesh {
    SavedMesh { polygons: mesh.polygons().collect(), tree: mesh.tree(), is_surface: mesh.is_surface }
}
