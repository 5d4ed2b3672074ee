-- LÖVE, doing what script.rs describes, and drawing in the way that the last argument names.
local graphics = love.graphics

local function read(path)
    local file = io.open(path, "rb")
    return file and file:read("*a")
end

local scene, looks = read("scene.bin"), read("looks.bin")
local count = #scene / 16
local sprites = love.filesystem.load(looks and "varied.lua" or "alike.lua")(scene, looks)

local function answer()
    local across, ranked = 0, 0
    for i = 0, count - 1 do
        local x, y = sprites.center(i)
        across, ranked = across + x, ranked + y * (i + 1)
    end
    return count .. " " .. across .. " " .. ranked
end

function love.errorhandler(message)
    io.stderr:write(message, "\n")
end

function love.run()
    local image = graphics.newImage(love.filesystem.newFileData(read("assets/sprites/" .. sprites.image), sprites.image))
    image:setFilter("nearest")
    local draw, frames = sprites.ways[arg[#arg]](image), 1
    while frames do
        for _ = 1, frames do
            love.event.pump()
            sprites.advance()
            graphics.clear(0, 0, 0, 1)
            draw()
            graphics.present()
        end
        io.write(frames > 0 and "shown" or answer(), "\n")
        io.flush()
        frames = tonumber(io.read() or "")
    end
    return function() return 0 end
end
