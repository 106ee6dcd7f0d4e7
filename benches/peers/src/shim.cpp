// Jolt's CharacterVirtual behind a C interface, for jolt.rs. Y is up.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <vector>

#if defined(JPH_ENABLE_ASSERTS) || defined(JPH_PROFILE_ENABLED) || defined(JPH_DEBUG_RENDERER)
#error "Jolt must be timed without its debugging aids"
#endif

using namespace JPH;

// As `Walker` in course.rs.
struct Walker {
    Float3 feet;
    float radius, half_segment, centre_height, step_up, step_down;
};

struct OneLayer final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override { return 1; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer) const override { return BroadPhaseLayer(0); }
};

struct Mover {
    Ref<CharacterVirtual> character;
    CharacterVirtual::ExtendedUpdateSettings settings;
};

struct Scene {
    OneLayer layer;
    ObjectVsBroadPhaseLayerFilter any_layer;
    ObjectLayerPairFilter any_pair;
    TempAllocatorImpl scratch{10 << 20};
    PhysicsSystem system;
    std::vector<Mover> movers;
};

static bool add_fixed(Scene *scene, const ShapeSettings &settings, Vec3 at) {
    auto shape = settings.Create();
    if (shape.HasError()) return false;
    BodyCreationSettings body(shape.Get(), at, Quat::sIdentity(), EMotionType::Static, 0);
    return !scene->system.GetBodyInterface().CreateAndAddBody(body, EActivation::DontActivate).IsInvalid();
}

extern "C" {

Scene *shim_new(uint32 fixed_bodies) {
    [[maybe_unused]] static bool registered = [] {
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory;
        RegisterTypes();
        return true;
    }();
    auto scene = new Scene;
    scene->system.Init(fixed_bodies + 1, 0, 1024, 1024, scene->layer, scene->any_layer, scene->any_pair);
    return scene;
}

void shim_free(Scene *scene) { delete scene; }

bool shim_add_mesh(Scene *scene, const Float3 *corners, size_t triangles) {
    TriangleList list;
    for (size_t i = 0; i < 3 * triangles; i += 3) list.emplace_back(corners[i], corners[i + 1], corners[i + 2]);
    return add_fixed(scene, MeshShapeSettings(list), Vec3::sZero());
}

bool shim_add_sphere(Scene *scene, const Float3 *centre, float radius) {
    return add_fixed(scene, SphereShapeSettings(radius), Vec3(*centre));
}

bool shim_add_cylinder(Scene *scene, const Float3 *centre, float radius, float half_height) {
    float rounding = min(cDefaultConvexRadius, min(radius, half_height));
    return add_fixed(scene, CylinderShapeSettings(half_height, radius, rounding), Vec3(*centre));
}

void shim_optimise(Scene *scene) { scene->system.OptimizeBroadPhase(); }

bool shim_add_walker(Scene *scene, const Walker *walker, float max_slope) {
    auto shape = CapsuleShapeSettings(walker->half_segment, walker->radius).Create();
    if (shape.HasError()) return false;
    CharacterVirtualSettings settings;
    settings.mShape = shape.Get();
    settings.mShapeOffset = Vec3(0, walker->centre_height, 0);
    settings.mMaxSlopeAngle = max_slope;
    // Only the lower cap can be stood on.
    settings.mSupportingVolume = Plane(Vec3::sAxisY(), walker->half_segment - walker->centre_height);
    // The polygons are one-sided.
    settings.mBackFaceMode = EBackFaceMode::IgnoreBackFaces;
    Mover mover{new CharacterVirtual(&settings, Vec3(walker->feet), Quat::sIdentity(), &scene->system), {}};
    mover.settings.mWalkStairsStepUp = Vec3(0, walker->step_up, 0);
    mover.settings.mStickToFloorStepDown = Vec3(0, -walker->step_down, 0);
    mover.character->RefreshContacts({}, {}, {}, {}, scene->scratch);
    scene->movers.push_back(mover);
    return true;
}

void shim_step(Scene *scene, const Float3 *velocities, float dt, float gravity) {
    const Vec3 down(0, gravity, 0);
    for (auto &[character, settings] : scene->movers) {
        bool stands = character->GetGroundState() == CharacterBase::EGroundState::OnGround;
        Vec3 fall(0, stands ? 0 : character->GetLinearVelocity().GetY(), 0);
        character->SetLinearVelocity(Vec3(*velocities++) + fall + down * dt);
        character->ExtendedUpdate(dt, down, settings, {}, {}, {}, {}, scene->scratch);
    }
}

void shim_feet(const Scene *scene, Float3 *feet) {
    for (auto &mover : scene->movers) mover.character->GetPosition().StoreFloat3(feet++);
}
}
