// Recast and Detour behind a C ABI. Y is up.
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <cmath>
#include <memory>
#include <numeric>
#include <vector>

namespace {

constexpr float CELL = 0.12f, LAYER = 0.05f, RADIUS = 0.48f, HEIGHT = 1.83f, CLIMB = 0.6f, SLOPE = 48.4f;
constexpr int MOST_POLYGONS = 1024, MOST_NODES = 8192;

}  // namespace

struct Baked {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    int bytes = 0;
};

// Each triangle is nine numbers. It gives null if a stage fails.
extern "C" Baked *recast_bake(const float *corners, int triangles) {
    const int height = std::ceil(HEIGHT / LAYER), climb = std::lround(CLIMB / LAYER);
    const int radius = std::lround(RADIUS / CELL);
    rcContext context(false);
    float low[3], high[3];
    int columns, rows;
    rcCalcBounds(corners, 3 * triangles, low, high);
    rcCalcGridSize(low, high, CELL, &columns, &rows);

    std::vector<int> indices(3 * triangles);
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(triangles);
    rcMarkWalkableTriangles(&context, SLOPE, corners, 3 * triangles, indices.data(), triangles, areas.data());
    rcHeightfield solid;
    if (!rcCreateHeightfield(&context, solid, columns, rows, low, high, CELL, LAYER) ||
        !rcRasterizeTriangles(&context, corners, areas.data(), triangles, solid, climb))
        return nullptr;
    rcFilterLowHangingWalkableObstacles(&context, climb, solid);
    rcFilterLedgeSpans(&context, height, climb, solid);
    rcFilterWalkableLowHeightSpans(&context, height, solid);

    rcCompactHeightfield open;
    rcContourSet contours;
    rcPolyMesh polygons;
    const std::shared_ptr<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!rcBuildCompactHeightfield(&context, height, climb, solid, open) ||
        !rcErodeWalkableArea(&context, radius, open) || !rcBuildDistanceField(&context, open) ||
        !rcBuildRegions(&context, open, 0, 8 * 8, 20 * 20) ||
        !rcBuildContours(&context, open, 1.3f, int(12 / CELL), contours) ||
        !rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons) ||
        !rcBuildPolyMeshDetail(&context, polygons, open, 6 * CELL, LAYER, *detail))
        return nullptr;

    const std::vector<unsigned short> walkable(polygons.npolys, 1);
    dtNavMeshCreateParams tile{};
    tile.verts = polygons.verts, tile.vertCount = polygons.nverts, tile.nvp = polygons.nvp;
    tile.polys = polygons.polys, tile.polyCount = polygons.npolys;
    tile.polyAreas = polygons.areas, tile.polyFlags = walkable.data();
    tile.detailMeshes = detail->meshes, tile.detailVerts = detail->verts, tile.detailVertsCount = detail->nverts;
    tile.detailTris = detail->tris, tile.detailTriCount = detail->ntris;
    tile.walkableHeight = HEIGHT, tile.walkableRadius = RADIUS, tile.walkableClimb = CLIMB;
    tile.cs = CELL, tile.ch = LAYER, tile.buildBvTree = true;
    rcVcopy(tile.bmin, polygons.bmin), rcVcopy(tile.bmax, polygons.bmax);
    auto baked = std::make_unique<Baked>();
    unsigned char *data;
    if (!dtCreateNavMeshData(&tile, &data, &baked->bytes) ||
        dtStatusFailed(baked->mesh.init(data, baked->bytes, DT_TILE_FREE_DATA)) ||
        dtStatusFailed(baked->query.init(&baked->mesh, MOST_NODES)))
        return nullptr;
    return baked.release();
}

extern "C" int recast_bytes(const Baked *baked) { return baked->bytes; }

extern "C" void recast_free(Baked *baked) { delete baked; }

// Whether a straight path ends within half a metre of the goal, across and in height.
extern "C" bool detour_finds(const Baked *baked, const float *from, const float *to) {
    const dtNavMeshQuery &query = baked->query;
    const dtQueryFilter filter;
    const float reach[3] = {0.5f, 1, 0.5f};
    dtPolyRef first = 0, last = 0, path[MOST_POLYGONS];
    float start[3], end[3], corners[3 * MOST_POLYGONS];
    int length = 0, count = 0;
    query.findNearestPoly(from, reach, &filter, &first, start);
    query.findNearestPoly(to, reach, &filter, &last, end);
    if (!first || !last) return false;
    query.findPath(first, last, start, end, &filter, path, &length, MOST_POLYGONS);
    if (length == 0 || path[length - 1] != last) return false;
    query.findStraightPath(start, end, path, length, corners, nullptr, nullptr, &count, MOST_POLYGONS);
    return count > 0 && std::hypot(end[0] - to[0], end[2] - to[2]) <= 0.5f && std::fabs(end[1] - to[1]) <= 0.5f;
}
