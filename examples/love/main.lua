-- Put this beside bindings/love/mote.lua, presets/torch.mote.json and presets/hit_spark.mote.json, and run `love .`
local mote = require("mote")

local world, torch, spark

function love.load()
    world = mote.newWorld(160)
    torch = world:spawn(world:load("torch.mote.json"), 400, 400)
    spark = world:load("hit_spark.mote.json")
end

function love.mousemoved(x, y) torch:move(x, y) end
function love.mousepressed(x, y) world:spawn(spark, x, y, {seed = love.math.random(1e9)}) end
function love.update(seconds) world:update(seconds) end

function love.draw()
    world:draw()
    love.graphics.print("Move the torch, and click for sparks.", 10, 10)
end
