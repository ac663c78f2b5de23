-- Plays Mote's presets in LÖVE 11, through LuaJIT's FFI and libmote. mote.h documents each call.
-- Places are in LÖVE's pixels, with y down. The library is named by MOTE_LIBRARY, or else found by the system.
local ffi = require("ffi")

ffi.cdef([[
typedef struct mote_world mote_world;
typedef struct { float x, y, z; } mote_vec3;
typedef struct { mote_vec3 position; struct { float x, y, z, w; } rotation; } mote_pose;
typedef struct {
    void* user; int32_t thread_count; void *parallel_for, *trace, *allocate, *release;
    const void* (*read_file)(void* user, const char* path, size_t* size);
} mote_world_def;
typedef struct {
    mote_pose pose; uint32_t flags; int64_t seed; float scale, time_scale, thin_from, thin_to, cull_radius;
} mote_spawn_def;
typedef struct {
    uint64_t instance; const char* emitter; uint64_t particle; double time; int kind; mote_vec3 position, velocity, normal;
} mote_event;
typedef struct {
    int kind, blend, facing; int32_t nearest; uint64_t effect; const char* emitter; uint64_t texture; size_t count;
    const void *sprites, *extras, *strip; float turn[9]; mote_vec3 axis; float pivot[2], intensity;
} mote_batch;
typedef struct { int32_t width, height; const uint8_t* pixels; int32_t repeats; size_t frame_count; const void* frames; } mote_texture;
typedef struct { mote_vec3 position; float uv[2], color[4]; } mote_vertex;

mote_world* mote_create_world(const mote_world_def*);
void mote_destroy_world(mote_world*);
const char* mote_last_message(const mote_world*);
int mote_set_folder_lister(mote_world*, const char* (*)(void*, const char*, size_t));
int mote_step(mote_world*, double);
int mote_set_particle_cap(mote_world*, uint64_t);
int mote_set_importance(mote_world*, uint64_t, float);
uint64_t mote_get_variant(mote_world*, uint64_t, const char*);
int mote_set_grade(mote_world*, uint64_t, float, float, float);
int mote_set_quality(mote_world*, float);
int mote_set_longest_step(mote_world*, double);
int mote_trim(mote_world*);
int32_t mote_texture_exists(mote_world*, uint64_t);
int mote_shift_origin(mote_world*, const mote_vec3*);
uint64_t mote_load_effect(mote_world*, const char*);
int mote_reload_effect(mote_world*, uint64_t, const char*, size_t);
mote_spawn_def mote_default_spawn_def(void);
uint64_t mote_spawn(mote_world*, uint64_t, const mote_spawn_def*);
int mote_move(mote_world*, uint64_t, const mote_pose*);
int mote_teleport(mote_world*, uint64_t, const mote_pose*);
int mote_stop(mote_world*, uint64_t);
int mote_resume(mote_world*, uint64_t);
int mote_kill(mote_world*, uint64_t);
int mote_reset(mote_world*, uint64_t);
int mote_seek(mote_world*, uint64_t, double);
int32_t mote_is_finished(mote_world*, uint64_t);
int mote_set_parameter(mote_world*, uint64_t, const char*, const float*, size_t);
int mote_set_gravity(mote_world*, uint64_t, const mote_vec3*);
int mote_set_wind(mote_world*, uint64_t, const mote_vec3*);
int mote_emit(mote_world*, uint64_t, const char*, uint32_t, const mote_pose*);
const mote_event* mote_get_events(mote_world*, size_t*);
const mote_batch* mote_fill_batches(mote_world*, const void*, size_t*);
int mote_get_texture(mote_world*, size_t, mote_texture*);
const mote_vertex* mote_get_vertices(mote_world*, size_t, size_t*);
]])

local C = ffi.load(os.getenv("MOTE_LIBRARY") or (ffi.os == "Windows" and "libmote" or "mote"))
local count = ffi.new("size_t[1]")

local VERTEX_FORMAT = {{"VertexPosition", "float", 3}, {"VertexTexCoord", "float", 2}, {"VertexColor", "float", 4}}
local BLEND_MODES = {[0] = "alpha", "alpha", "multiply", "screen"}
local EVENT_KINDS = {[0] = "birth", "death", "collision", "interval", "arrive"}
local BAD_HANDLE = 1

-- Depth is flattened, so that nothing is clipped. LÖVE's multiply ignores alpha, so clear pixels are made white for it.
local SHADER = [[
#ifdef VERTEX
vec4 position(mat4 transform, vec4 place) { return transform * vec4(place.xy, 0.0, 1.0); }
#else
uniform float multiplies;
vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
    vec4 result = Texel(image, uv) * color;
    return result + (1.0 - result.a) * multiplies;
}
#endif
]]

-- Files come through love.filesystem, so that presets load from within a .love archive.
local last_file
local read_file = ffi.cast("const void* (*)(void*, const char*, size_t*)", function(_, path, size)
    last_file = love.filesystem.read(ffi.string(path))
    size[0] = last_file and #last_file or 0
    return last_file and ffi.cast("const void*", last_file)
end)

local listed
local list_folder = ffi.cast("const char* (*)(void*, const char*, size_t)", function(_, folder, index)
    if index == 0 then listed = love.filesystem.getDirectoryItems(ffi.string(folder)) end
    return listed[tonumber(index) + 1]
end)

local World, Instance = {}, {}
World.__index, Instance.__index = World, Instance

-- An instance that has finished is gone, and steering it does nothing. Any other failure is an error.
function World:check(result)
    if result > BAD_HANDLE then error(ffi.string(C.mote_last_message(self.handle)), 3) end
    return result == 0
end

function World:vector(x, y) return ffi.new("mote_vec3", x / self.scale, -y / self.scale, 0) end

function World:pose(x, y, angle)
    local half = -(angle or 0) / 2
    return ffi.new("mote_pose", self:vector(x or 0, y or 0), {0, 0, math.sin(half), math.cos(half)})
end

-- Returns the effect, and the text of any warnings.
function World:load(path)
    local effect = C.mote_load_effect(self.handle, path)
    local message = ffi.string(C.mote_last_message(self.handle))
    if effect == 0 then error(message, 2) end
    return effect, message
end

function World:reload(effect)
    self:check(C.mote_reload_effect(self.handle, effect, nil, 0))
    for key in pairs(self.images) do
        if C.mote_texture_exists(self.handle, key) == 0 then self.images[key] = nil end
    end
end

-- The compiler must not take in calls that call back into Lua.
jit.off(World.load)
jit.off(World.reload)

-- Options: angle (radians), seed, scale, timeScale, mirrorX, mirrorY, keep.
function World:spawn(effect, x, y, options)
    options = options or {}
    local def = C.mote_default_spawn_def()
    def.pose = self:pose(x, y, options.angle)
    def.flags = (options.keep and 1 or 0) + (options.seed and 2 or 0) + (options.mirrorX and 4 or 0) + (options.mirrorY and 8 or 0)
    def.seed, def.scale, def.time_scale = options.seed or 0, options.scale or 1, options.timeScale or 1
    if options.variant then effect = C.mote_get_variant(self.handle, effect, options.variant) end
    local handle = effect == 0 and 0 or C.mote_spawn(self.handle, effect, def)
    if handle == 0 then error(ffi.string(C.mote_last_message(self.handle)), 2) end
    return setmetatable({world = self, handle = handle}, Instance)
end

function World:setGravity(x, y) self:check(C.mote_set_gravity(self.handle, 0, self:vector(x, y))) end
function World:shiftOrigin(x, y) self:check(C.mote_shift_origin(self.handle, self:vector(x, y))) end
function World:setWind(x, y) self:check(C.mote_set_wind(self.handle, 0, self:vector(x, y))) end
function World:setParticleCap(particles) self:check(C.mote_set_particle_cap(self.handle, particles)) end
function World:setQuality(quality) self:check(C.mote_set_quality(self.handle, quality)) end
function World:setLongestStep(seconds) self:check(C.mote_set_longest_step(self.handle, seconds)) end
function World:trim() self:check(C.mote_trim(self.handle)) end
function World:update(seconds) self:check(C.mote_step(self.handle, seconds)) end

-- Those of the last update, as a list of {kind, emitter, instance, x, y}.
function World:getEvents()
    local events, list = C.mote_get_events(self.handle, count), {}
    for i = 0, tonumber(count[0]) - 1 do
        local event = events[i]
        list[i + 1] = {
            kind = EVENT_KINDS[event.kind], emitter = ffi.string(event.emitter),
            instance = setmetatable({world = self, handle = event.instance}, Instance),
            x = event.position.x * self.scale, y = -event.position.y * self.scale}
    end
    return list
end

function World:image(batch, index)
    local key = tonumber(batch.texture)
    if not self.images[key] then
        local texture = ffi.new("mote_texture")
        self:check(C.mote_get_texture(self.handle, index, texture))
        local pixels = ffi.string(texture.pixels, 4 * texture.width * texture.height)
        local image = love.graphics.newImage(love.image.newImageData(texture.width, texture.height, "rgba8", pixels), {mipmaps = batch.nearest == 0})
        image:setFilter(batch.nearest == 0 and "linear" or "nearest")
        image:setWrap(texture.repeats == 0 and "clamp" or "repeat", "clamp")
        self.images[key] = image
    end
    return self.images[key]
end

function World:upload(vertices, length)
    if not self.mesh or self.mesh:getVertexCount() < length then
        self.mesh = love.graphics.newMesh(VERTEX_FORMAT, 2 * length, "triangles", "stream")
        self.bytes = love.data.newByteData(2 * length * ffi.sizeof("mote_vertex"))
    end
    local size = length * ffi.sizeof("mote_vertex")
    ffi.copy(self.bytes:getPointer(), vertices, size)
    self.mesh:setVertices(love.data.newDataView(self.bytes, 0, size))
    self.mesh:setDrawRange(1, length)
end

function World:draw()
    self.shader = self.shader or love.graphics.newShader(SHADER)
    love.graphics.push("all")
    love.graphics.scale(self.scale, -self.scale)
    love.graphics.setColor(1, 1, 1, 1)
    love.graphics.setShader(self.shader)
    local batches = C.mote_fill_batches(self.handle, nil, count)
    for i = 0, tonumber(count[0]) - 1 do
        local vertices = C.mote_get_vertices(self.handle, i, count)
        if count[0] > 0 then
            local mode = BLEND_MODES[batches[i].blend]
            self:upload(vertices, tonumber(count[0]))
            self.mesh:setTexture(self:image(batches[i], i))
            self.shader:send("multiplies", mode == "multiply" and 1 or 0)
            love.graphics.setBlendMode(mode, "premultiplied")
            love.graphics.draw(self.mesh)
        end
    end
    love.graphics.pop()
end

-- Each of these returns false if the instance has gone.
function Instance:call(name, ...) return self.world:check(C["mote_" .. name](self.world.handle, self.handle, ...)) end
function Instance:move(x, y, angle) return self:call("move", self.world:pose(x, y, angle)) end
function Instance:teleport(x, y, angle) return self:call("teleport", self.world:pose(x, y, angle)) end
function Instance:stop() return self:call("stop") end
function Instance:resume() return self:call("resume") end
function Instance:kill() return self:call("kill") end
function Instance:reset() return self:call("reset") end
function Instance:seek(time) return self:call("seek", time) end
function Instance:setImportance(importance) return self:call("set_importance", importance) end
function Instance:setGrade(hue, saturation, brightness) return self:call("set_grade", hue, saturation or 1, brightness or 1) end
function Instance:set(name, ...) return self:call("set_parameter", name, ffi.new("float[4]", {...}), select("#", ...)) end
function Instance:emit(emitter, number, x, y, angle) return self:call("emit", emitter, number, x and self.world:pose(x, y, angle)) end

function Instance:isFinished() return C.mote_is_finished(self.world.handle, self.handle) ~= 0 end
function Instance.__eq(a, b) return a.world == b.world and a.handle == b.handle end

return {
    newWorld = function(pixelsPerMeter)
        local handle = C.mote_create_world(ffi.new("mote_world_def", {read_file = read_file}))
        C.mote_set_folder_lister(handle, list_folder)
        return setmetatable({handle = ffi.gc(handle, C.mote_destroy_world), scale = pixelsPerMeter or 100, images = {}}, World)
    end,
}
