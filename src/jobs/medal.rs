//! Medals, which set a score against par: the autopilot's score for the same job in the same world.

/// How a score stands to par.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medal {
    Gold,
    Silver,
    Bronze,
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Gold, Self::Silver, Self::Bronze];

    /// The least score that earns it.
    pub fn least(self, par: u32) -> u32 {
        let percent = match self {
            Self::Gold => 100,
            Self::Silver => 90,
            Self::Bronze => 75,
        };
        par.saturating_mul(percent).div_ceil(100)
    }

    pub fn of(score: u32, par: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|medal| score >= medal.least(par))
    }
}
