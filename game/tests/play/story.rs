//! The game as a list of goals.

use crate::bot::Bot;

impl Bot {
    pub fn start_new_game(&mut self) {
        self.note("start a new game");
        self.choose("title.new_game");
        self.settle();
    }

    /// Goes out of any house and into this one.
    pub fn go_to(&mut self, map: &str) {
        if self.world.scene_name() == map {
            return;
        }
        if self.world.scene_name() != "overworld" {
            self.go_through("exit");
        }
        if map != "overworld" {
            self.go_through(&format!("to_{map}"));
        }
    }

    pub fn call_on(&mut self, name: &str, replies: &[&'static str]) {
        self.go_to(match name {
            "odile" | "tray" => "post_office",
            "marl" | "pedlar" | "farmer" => "inn",
            "quince" => "shop",
            "doctors_notes" => "surgery",
            "poem" => "smithy",
            _ => "overworld",
        });
        self.visit(name, replies);
    }

    fn lay_in_food(&mut self, pies: u32) {
        self.call_on("marl", &["Something to eat"]);
        self.buy(&[("pie", pies)]);
        self.call_on("marl", &["A bed"]);
    }

    fn visit_all(&mut self, names: &[&str]) {
        for name in names {
            match name.starts_with("encounter") {
                true => self.hunt(name),
                false => self.visit(name, &[]),
            }
        }
    }

    /// Does what the main quest asks now, and with `thorough` whatever a side quest needs on the way.
    pub fn take_next_step(&mut self, thorough: bool) {
        let stage = self.stage("letter");
        match stage.as_str() {
            "report" | "inquiry" | "envelope" | "stamp" | "confront" | "frank" => {
                self.call_on("odile", &[])
            }
            "round" => ["pomfret", "brannoch", "tam"].iter().for_each(|it| self.call_on(it, &[])),
            "brambles" => self.call_on("brannoch", &[]),
            "doctor" => self.call_on("sloe", &[]),
            "notes" => self.call_on("doctors_notes", &[]),
            "tam" => self.call_on("tam", &[]),
            "pass" => self.call_on("pomfret", &[]),
            "sett" => self.clear_the_sett(thorough),
            "mill" => self.clear_the_mill(thorough),
            "hall" => self.deliver_the_letter(),
            "home" => self.walk_home(),
            other => panic!("no goal for the stage {other}"),
        }
        assert_ne!(self.stage("letter"), stage, "the quest did not move on");
    }

    fn clear_the_sett(&mut self, thorough: bool) {
        self.call_on("brannoch", &["What's for sale"]);
        self.buy(&[("umbrella", 1)]);
        self.call_on("quince", &["Let's trade"]);
        self.buy(&[("apple", 6)]);
        self.go_to("overworld");
        self.visit_all(&["encounter_orchard", "encounter_wood"]);
        self.go_to("sett");
        self.light("sunbeam_1", &["bud_1"]);
        self.visit_all(&["encounter_1", "chest_1", "key_1", "locked_door_1", "encounter_2"]);
        self.light("sunbeam_2", &["bud_2", "bud_3", "bud_4"]);
        self.hunt("encounter_3");
        if thorough {
            self.visit("mushroom", &[]);
        }
        self.visit_all(&[
            "chest_3",
            "encounter_4",
            "chest_4",
            "key_2",
            "locked_door_2",
            "flask",
            "boss",
        ]);
    }

    fn clear_the_mill(&mut self, thorough: bool) {
        self.call_on("brannoch", &["What's for sale"]);
        self.buy(&[("apron", 1), ("poker", 1)]);
        self.lay_in_food(3);
        self.go_to("mill");
        self.visit_all(&["notice", "encounter_1", "encounter_2", "chest_4"]);
        self.float_raft("east", 2);
        self.visit_all(&["encounter_5", "chest_3", "east_lever", "encounter_3"]);
        self.float_raft("west", 2);
        self.visit_all(&["chest_1", "encounter_4", "west_lever"]);
        if thorough {
            self.visit("globe_chest", &[]);
        }
        self.float_raft("great", 2);
        self.visit_all(&["main_lever", "flask", "boss"]);
    }

    fn deliver_the_letter(&mut self) {
        self.call_on("quince", &["Let's trade"]);
        self.buy(&[("winter_coat", 1)]);
        self.lay_in_food(5);
        // The way to the Hall is a gate in the village, then the mountain road, then its own door.
        self.go_to("rime_hall");
        self.visit_all(&["encounter_1", "encounter_2", "campfire"]);
        self.go_through("to_rime_hall");
        self.visit_all(&["notice", "encounter_1", "encounter_2", "chest_1"]);
        self.solve("rink_1");
        self.visit_all(&["encounter_4", "chest_2", "encounter_5", "chest_3"]);
        self.solve("rink_2");
        self.visit_all(&["encounter_3", "flask", "boss"]);
    }

    fn walk_home(&mut self) {
        self.call_on("pip", &[]);
        self.call_on("tam", &["(Stay"]);
    }

    pub fn play_until(&mut self, stage: &str, thorough: bool) {
        while self.stage("letter") != stage {
            self.take_next_step(thorough);
        }
    }

    pub fn watch_the_credits(&mut self) {
        self.note("watch the credits");
        while self.window() != "the_end" {
            self.wait(10);
            self.settle();
        }
    }

    pub fn do_every_side_quest(&mut self) {
        self.play_until("sett", true);
        self.call_on("pip", &["What would convince"]);
        self.call_on("marl", &["Is there anything but"]);
        self.call_on("tam", &["Those hives"]);
        self.call_on("poem", &[]);
        self.call_on("brannoch", &["These skates"]);
        self.call_on("marl", &[]);
        self.call_on("brannoch", &[]);
        self.call_on("eddy", &["Can you spare", "Lost something", "How's the river"]);
        self.play_until("stamp", true);
        for name in [
            "corporal",
            "swarm_2",
            "prize_pumpkin",
            "swarm_3",
            "swarm_1",
            "pip",
            "marl",
            "tam",
            "eddy",
        ] {
            self.call_on(name, &[]);
        }
        self.deliver_the_dead_letters();
        self.call_on("board", &["Lanterns"]);
        self.call_on("board", &["A roof"]);
    }
}
