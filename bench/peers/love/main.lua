-- The fountain workload (docs/performance.md) on LÖVE's ParticleSystem. Start it with ../run.
local ffi = require("ffi")
ffi.cdef([[
    typedef struct { long seconds, nanoseconds; } timespec;
    int clock_gettime(int clock, timespec* out);
    void glFinish(void);
]])
local gl = ffi.load("libGL.so.1")

local WALL_CLOCK, THREAD_CLOCK = 1, 3 -- CLOCK_MONOTONIC, CLOCK_THREAD_CPUTIME_ID
local WIDTH, HEIGHT, SPRITE, PIXELS_PER_METRE = 1280, 720, 16, 100
local DT = 1 / 60
-- The count settles after 2.5 s, but the order of the particles in memory, which sets the cost, takes longer.
local WARM_STEPS, TIMED_STEPS, TIMED_FRAMES = 360, 121, 21

local function now(clock)
    local time = ffi.new("timespec")
    ffi.C.clock_gettime(clock, time)
    return tonumber(time.seconds) + tonumber(time.nanoseconds) * 1e-9
end

local function median_seconds(clock, repeats, work)
    local times = {}
    for i = 1, repeats do
        local start = now(clock)
        work()
        times[i] = now(clock) - start
    end
    table.sort(times)
    return times[math.ceil(repeats / 2)]
end

local function soft_disc()
    local pixels = love.image.newImageData(SPRITE, SPRITE)
    pixels:mapPixel(function(x, y)
        local u, v = (x + 0.5) / SPRITE * 2 - 1, (y + 0.5) / SPRITE * 2 - 1
        return 1, 1, 1, math.max(0, 1 - math.sqrt(u * u + v * v))
    end)
    return love.graphics.newImage(pixels)
end

local function fountain(count)
    local system = love.graphics.newParticleSystem(soft_disc(), math.ceil(count * 1.1))
    system:setPosition(WIDTH / 2, HEIGHT / 2 + 3 * PIXELS_PER_METRE)
    system:setEmissionRate(count / 2)
    system:setParticleLifetime(1.5, 2.5)
    system:setDirection(-math.pi / 2)
    system:setSpread(math.rad(2 * 25))
    system:setSpeed(5 * PIXELS_PER_METRE, 7 * PIXELS_PER_METRE)
    system:setLinearAcceleration(0, 0.4 * 9.81 * PIXELS_PER_METRE)
    system:setColors(0.2, 0.5, 1, 0.5, 1, 1, 1, 0)
    system:setSizes(0.05 * PIXELS_PER_METRE / SPRITE, 0.03 * PIXELS_PER_METRE / SPRITE)
    return system
end

local function measure(count)
    local system = fountain(count)
    local canvas = love.graphics.newCanvas(WIDTH, HEIGHT)
    love.graphics.setBlendMode("add")

    local function step()
        system:update(DT)
    end
    local function frame()
        step()
        love.graphics.setCanvas(canvas)
        love.graphics.clear(0, 0, 0, 1)
        love.graphics.draw(system)
        love.graphics.setCanvas()
        gl.glFinish()
    end

    for _ = 1, WARM_STEPS do
        step()
    end
    local step_seconds = median_seconds(THREAD_CLOCK, TIMED_STEPS, step)
    local alive = system:getCount()
    frame() -- compiles the shaders
    local frame_seconds = median_seconds(WALL_CLOCK, TIMED_FRAMES, frame)

    local major, minor = love.getVersion()
    print(string.format('{"peer": "love", "version": "%d.%d", "particles": %d, "step_ns": %.2f, "frame_ms": %.2f}',
        major, minor, alive, step_seconds / alive * 1e9, frame_seconds * 1e3))
end

function love.run()
    measure(assert(tonumber(os.getenv("PARTICLES")), "PARTICLES is not a number"))
    return function() return 0 end
end

-- The default handler shows the error in the window and waits for ever.
function love.errorhandler(message)
    io.stderr:write(tostring(message), "\n")
    os.exit(1)
end
