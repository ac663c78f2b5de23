-- Draws each preset named on the command line after 0.4 s, as `mote render --extent 4 --center 0,1,0` frames it.
local mote = require("mote")

function love.errorhandler(message) print(message) os.exit(1) end

function love.load(names)
    local canvas = love.graphics.newCanvas(256, 256, {format = "rgba16"})
    for _, name in ipairs(names) do
        local world = mote.newWorld(64)
        world:spawn(world:load(name .. ".mote.json"), 0, 0)
        for _ = 1, 24 do world:update(1 / 60) end
        canvas:renderTo(function()
            love.graphics.clear(0.2, 0.2, 0.2, 1)
            love.graphics.origin()
            love.graphics.translate(128, 192)
            world:draw()
        end)
        local file = assert(io.open(name .. ".love.png", "wb"))
        file:write(canvas:newImageData():encode("png"):getString())
        file:close()
    end
    love.event.quit()
end
