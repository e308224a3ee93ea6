-- A phrase, read and encoded. `embedding` is null where nothing in it has a vector. A word's sketch is the
-- signs of its vector; a repaired word has one for each word that it may stand for as well.
create or replace view _termvec_phrase_row as
select null::_termvec_word_row[] as words,
       null::jsonb as marks,
       null::vector as embedding,
       null::double precision[] as shares,
       null::boolean[] as negated,
       null::bit(256)[] as sketches,
       null::integer[] as sketch_places
where false;
