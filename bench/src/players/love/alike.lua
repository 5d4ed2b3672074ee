-- Sprites that are all alike. They are moved and sorted in FFI arrays, as in flock.rs.
local ffi, bit = require("ffi"), require("bit")
local band, shift = bit.band, bit.rshift
local graphics = love.graphics
local WIDTH, HEIGHT, HALF, DIGITS = 1280, 720, 8, 1024

local scene = ...
local count = #scene / 16
local balls = ffi.new("struct { float x, y, dx, dy; }[?]", count)
ffi.copy(balls, scene, #scene)
local sortedData = love.data.newByteData(8 * count)
local sorted = ffi.cast("float*", sortedData:getFFIPointer())
local spare = ffi.new("float[?]", 2 * count)
local low, high = ffi.new("int32_t[?]", DIGITS), ffi.new("int32_t[?]", DIGITS)

local function advance()
    ffi.fill(low, 4 * DIGITS)
    ffi.fill(high, 4 * DIGITS)
    for i = 0, count - 1 do
        local it = balls[i]
        local x, y = it.x, it.y
        if (x < HALF and it.dx < 0) or (x > WIDTH - HALF and it.dx > 0) then it.dx = -it.dx end
        if (y < HALF and it.dy < 0) or (y > HEIGHT - HALF and it.dy > 0) then it.dy = -it.dy end
        it.x, it.y = x + it.dx, y + it.dy
    end
    for i = 0, count - 1 do
        local key = balls[i].y * 1024
        local a, b = band(key, 1023), shift(key, 10)
        low[a], high[b] = low[a] + 2, high[b] + 2
    end
    local a, b = 0, 0
    for digit = 0, DIGITS - 1 do
        low[digit], a = a, a + low[digit]
        high[digit], b = b, b + high[digit]
    end
    for i = 0, count - 1 do
        local it = balls[i]
        local digit = band(it.y * 1024, 1023)
        local to = low[digit]
        spare[to], spare[to + 1], low[digit] = it.x, it.y, to + 2
    end
    for i = 0, 2 * count - 2, 2 do
        local digit = shift(spare[i + 1] * 1024, 10)
        local to = high[digit]
        sorted[to], sorted[to + 1], high[digit] = spare[i], spare[i + 1], to + 2
    end
end

local ways = {}

-- The usual way.
function ways.batch(image)
    local batch = graphics.newSpriteBatch(image, count, "stream")
    return function()
        batch:clear()
        for i = 0, 2 * count - 2, 2 do
            batch:add(sorted[i] - HALF, sorted[i + 1] - HALF)
        end
        graphics.draw(batch)
    end
end

-- One mesh, of which only the corners change.
function ways.mesh(image)
    local texels, indices = {}, {}
    for i = 0, count - 1 do
        for n, texel in ipairs({ { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } }) do texels[4 * i + n] = texel end
        for n, corner in ipairs({ 1, 2, 3, 1, 3, 4 }) do indices[6 * i + n] = 4 * i + corner end
    end
    local mesh = graphics.newMesh({ { "VertexPosition", "float", 2 } }, 4 * count, "triangles", "stream")
    mesh:attachAttribute("VertexTexCoord", graphics.newMesh({ { "VertexTexCoord", "float", 2 } }, texels, "triangles", "static"))
    mesh:setVertexMap(indices)
    mesh:setTexture(image)
    local data = love.data.newByteData(32 * count)
    local points = ffi.cast("float*", data:getFFIPointer())
    return function()
        for i = 0, 2 * count - 2, 2 do
            local x, y, at = sorted[i], sorted[i + 1], 4 * i
            points[at], points[at + 1], points[at + 2], points[at + 3] = x - HALF, y - HALF, x + HALF, y - HALF
            points[at + 4], points[at + 5], points[at + 6], points[at + 7] = x + HALF, y + HALF, x - HALF, y + HALF
        end
        mesh:setVertices(data)
        graphics.draw(mesh)
    end
end

-- One quad, with a shader that takes 8 bytes for each sprite.
function ways.instanced(image)
    local corners = { { -HALF, -HALF, 0, 0 }, { HALF, -HALF, 1, 0 }, { HALF, HALF, 1, 1 }, { -HALF, HALF, 0, 1 } }
    local quad = graphics.newMesh(corners, "fan", "static")
    local centers = graphics.newMesh({ { "Center", "float", 2 } }, count, "points", "stream")
    quad:attachAttribute("Center", centers, "perinstance")
    quad:setTexture(image)
    graphics.setShader(graphics.newShader([[
        attribute vec2 Center;
        vec4 position(mat4 transform, vec4 corner) { return transform * (corner + vec4(Center, 0.0, 0.0)); }
    ]]))
    return function()
        centers:setVertices(sortedData)
        graphics.drawInstanced(quad, count)
    end
end

local function center(i)
    return sorted[2 * i], sorted[2 * i + 1]
end

return { advance = advance, ways = ways, center = center, image = "ball.png" }
