struct Camera {
    // The rows that give clip space's x, y and w. The w of the first is the height of the slice.
    x: vec4f,
    y: vec4f,
    w: vec4f,
    // Its w is the near distance.
    eye: vec4f,
    haze: vec4f,
}

@group(0) @binding(0) var<uniform> camera: Camera;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec4f,
    @location(3) offset: vec3f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec4f,
}

// `lift` scales the depth, so that a mark wins against the surface that it lies on.
fn place(in: Vertex, lift: f32) -> Fragment {
    let position = in.position + in.offset;
    let ray = position - camera.eye.xyz;
    let clip = vec4f(dot(ray, camera.x.xyz), dot(ray, camera.y.xyz), camera.eye.w * lift, dot(ray, camera.w.xyz));
    return Fragment(clip, position, in.normal, in.colour);
}

@vertex
fn level(in: Vertex) -> Fragment {
    return place(in, 1.0);
}

@vertex
fn lifted(in: Vertex) -> Fragment {
    return place(in, 1.004);
}

// There are no shadows, and part of the light comes from the eye, so that a room is as bright as a field.
@fragment
fn surface(in: Fragment) -> @location(0) vec4f {
    let ray = camera.eye.xyz - in.position;
    let sun = dot(in.normal, vec3f(0.48, 0.28, 0.83));
    let light = 0.68 + 0.2 * max(sun, -0.4) + 0.2 * abs(dot(in.normal, normalize(ray)));

    // A line at every metre, along the two axes that the surface runs with. It fades before it would shimmer.
    let pixel = max(fwidth(in.position), vec3f(1e-5));
    let near = 1.0 - min(abs(fract(in.position + 0.5) - 0.5) / pixel, vec3f(1.0));
    let facing = abs(in.normal);
    let along = select(vec3f(1.0), vec3f(0.0), facing >= vec3f(max(facing.x, max(facing.y, facing.z))));
    let lines = near * along * saturate(1.0 - 3.0 * pixel);
    let grid = 1.0 - 0.16 * max(lines.x, max(lines.y, lines.z));

    if in.position.z > camera.x.w {
        discard;
    }
    let haze = 1.0 - exp(-length(ray) * camera.haze.w);
    return vec4f(mix(in.colour.rgb * light * grid, camera.haze.rgb, haze), 1.0);
}

@fragment
fn glass(in: Fragment) -> @location(0) vec4f {
    let ray = camera.eye.xyz - in.position;
    let normal = normalize(in.normal);
    let rim = 1.0 - abs(dot(normal, normalize(ray)));
    // A body that the camera is pressed against must not fill the picture.
    let clear = smoothstep(0.2, 1.6, length(ray));
    return vec4f(in.colour.rgb * (0.88 + 0.16 * normal.z), saturate(in.colour.a * (0.8 + rim * rim)) * clear);
}

@fragment
fn edge(in: Fragment) -> @location(0) vec4f {
    let ray = camera.eye.xyz - in.position;
    let is_seen = dot(ray, in.normal) >= 0.0 && in.position.z <= camera.x.w;
    return vec4f(in.colour.rgb, in.colour.a * exp(-length(ray) / 90.0) * f32(is_seen));
}
