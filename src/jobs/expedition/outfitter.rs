//! What an expedition can buy between jobs, and at what price.

use super::{Expedition, Finale};
use crate::flight::{Upgrade, damage::Damage};

/// The price of any upgrade, in credits, and how many there are to choose one from.
const UPGRADE_PRICE: u32 = 150;
const UPGRADES_OFFERED: usize = 3;
/// The price of repairing a craft that is all but broken up, and of each fault besides.
const HULL_PRICE: f32 = 500.0;
const FAULT_PRICE: u32 = 40;

/// Something to spend credits on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purchase {
    /// This many m/s.
    Fuel(u32),
    Repairs,
    Upgrade(Upgrade),
}

impl Expedition {
    /// The upgrades of which it may still buy one before its next jump.
    pub fn upgrades_on_offer(&self) -> Vec<Upgrade> {
        let is_open = |&upgrade: &Upgrade| !self.has_upgraded && !self.upgrades.has(upgrade);
        self.star().upgrades.into_iter().filter(is_open).take(UPGRADES_OFFERED).collect()
    }

    /// The most fuel that it has both the room and the credits for, in m/s.
    pub fn most_fuel(&self) -> u32 {
        (self.capacity() - self.fuel).min(100 * self.credits / self.star().fuel_price)
    }

    /// In credits, or `None` if it is not to be had now.
    pub fn price(&self, purchase: Purchase) -> Option<u32> {
        let price = match purchase {
            Purchase::Fuel(fuel) => (1..=self.capacity() - self.fuel)
                .contains(&fuel)
                .then(|| (fuel * self.star().fuel_price).div_ceil(100)),
            Purchase::Repairs => (self.damage != Damage::default()).then(|| {
                let hull = (HULL_PRICE * self.damage.total()).ceil() as u32;
                hull + FAULT_PRICE * self.damage.faults().len() as u32
            }),
            Purchase::Upgrade(upgrade) => {
                self.upgrades_on_offer().contains(&upgrade).then_some(UPGRADE_PRICE)
            }
        };
        price.filter(|_| self.is_between_jobs())
    }

    /// Whether it has the credits for this, and would still have enough to make the next jump.
    pub fn can_buy(&self, purchase: Purchase) -> bool {
        self.after(purchase).is_some()
    }

    /// Makes the purchase if it can, and returns whether it did.
    pub fn buy(&mut self, purchase: Purchase) -> bool {
        self.after(purchase).map(|after| *self = after).is_some()
    }

    fn after(&self, purchase: Purchase) -> Option<Self> {
        let credits = self.credits.checked_sub(self.price(purchase)?)?;
        let mut after = Self { credits, ..self.clone() };
        match purchase {
            Purchase::Fuel(fuel) => after.fuel += fuel,
            Purchase::Repairs => after.damage = Damage::default(),
            Purchase::Upgrade(upgrade) => {
                (after.upgrades, after.has_upgraded) = (self.upgrades.with(upgrade), true);
            }
        }
        (!after.is_out_of_fuel()).then_some(after)
    }

    /// Ends it where it stands.
    pub fn abandon(&mut self) {
        (self.finale, self.underway) = (self.finale.or(Some(Finale::Abandoned)), None);
    }
}
