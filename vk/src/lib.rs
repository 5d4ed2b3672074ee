//! Draws a Frame with Vulkan.
