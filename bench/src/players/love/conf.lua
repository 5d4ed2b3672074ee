function love.conf(conf)
    conf.window.width, conf.window.height, conf.window.vsync = 1280, 720, 0
    local unused = "audio joystick keyboard math mouse physics sound system thread timer touch video"
    for name in unused:gmatch("%a+") do
        conf.modules[name] = false
    end
end
