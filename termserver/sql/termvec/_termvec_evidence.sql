-- Compares a phrase, word by word, with each of its nearest terms, which come best first.
--
-- Words are compared by their sketches: the number of bits in which two differ measures the angle between
-- their vectors. This is the mapper's inner loop, and a call for each term would double its cost.
create or replace function _termvec_evidence(
    model stored_model, phrase _termvec_phrase_row, candidates _candidate_row[]
)
returns setof _termvec_evidence_row
language plpgsql stable rows 20 as $$
declare
    -- A term that trails the nearest in score seldom wins, so it is compared only if it is among the first.
    winning_gap constant double precision := 0.1;
    rival_gap constant double precision := 0.3;
    rivals constant integer := 10;
    unrelated constant double precision := 127;
    alike constant double precision := 64;  -- A cosine of 0.7.
    explains constant double precision := 0.5;
    per_bit constant double precision := pi() / 256;
    best_score double precision := candidates[1].score;
    point halfvec := phrase.embedding;
    said jsonb := phrase.marks;
    unmatched double precision[] := array_fill(unrelated, array[cardinality(phrase.words)]);
    places integer[] := phrase.sketch_places;
    guessed double precision := 0;
    term record;
    aligned _termvec_alignment_row;
    nearest double precision[];  -- For each word of the phrase.
    partners integer[];
    sketch bit(256);
    typed bit(256);
    apart double precision;
    closest double precision;
    likeness double precision;
    i integer;
    j integer;
begin
    for i in 1 .. cardinality(phrase.words) loop
        guessed := guessed + phrase.shares[i] * (not phrase.words[i].is_known)::integer;
    end loop;

    for term in
        select near.concept_id, near.score, t.*, c.terms, c.children, -(c.embedding <#> point) as concept_score
        from unnest(candidates) with ordinality as near,
        lateral (
            select t.id, t.name_id, t.sketches, t.shares, t.negated, t.marks, t.is_preferred, t.is_loose
            from termvec_term t
            where t.release_id = model.release_id and t.model_id = model.id and t.id = near.term_id
            limit 1
        ) as t,
        lateral (
            select * from termvec_concept c
            where c.release_id = model.release_id and c.model_id = model.id and c.id = near.concept_id
            limit 1
        ) as c
        where best_score - near.score <= case when near.ordinality <= rivals then rival_gap else winning_gap end
    loop
        aligned := (0, 0, 0, 0, '{}', 0, false)::_termvec_alignment_row;
        nearest := unmatched;

        j := 0;
        foreach sketch in array term.sketches loop
            j := j + 1;
            i := 0;
            closest := unrelated;
            foreach typed in array phrase.sketches loop
                i := i + 1;
                apart := sketch <~> typed;
                continue when apart > 112;  -- Within chance of unrelated.
                closest := least(closest, apart);
                if apart < nearest[places[i]] then
                    nearest[places[i]] := apart;
                    partners[places[i]] := j;
                end if;
            end loop;
            likeness := cos(closest * per_bit);
            aligned.term_covered := aligned.term_covered + term.shares[j] * likeness;
            aligned.term_firmly_covered := aligned.term_firmly_covered + term.shares[j] * likeness ^ 3;
            if likeness < explains then
                aligned.term_words_left := aligned.term_words_left + 1;
            end if;
        end loop;

        for i in 1 .. cardinality(nearest) loop
            likeness := cos(nearest[i] * per_bit);
            aligned.phrase_covered := aligned.phrase_covered + phrase.shares[i] * likeness;
            aligned.phrase_firmly_covered := aligned.phrase_firmly_covered + phrase.shares[i] * likeness ^ 3;
            if likeness < explains then
                aligned.phrase_words_left := aligned.phrase_words_left || i;
            elsif nearest[i] < alike and phrase.negated[i] <> term.negated[partners[i]] then
                -- "No speech" and "absent speech" agree, although only the first negates a word.
                aligned.is_opposed := not (said ? 'negation' and term.marks ? 'negation')
                    or (true = any (phrase.negated) and true = any (term.negated));
            end if;
        end loop;

        return next (
            term.concept_id, term.name_id, term.score,
            (array[
                term.score,
                term.concept_score,
                aligned.phrase_covered,
                aligned.phrase_firmly_covered,
                aligned.term_covered,
                aligned.term_firmly_covered,
                ln(1 + cardinality(aligned.phrase_words_left)),
                ln(1 + aligned.term_words_left),
                (least(aligned.phrase_firmly_covered, aligned.term_firmly_covered) > 0.98)::integer,
                guessed,
                ln(term.terms),
                ln(1 + term.children),
                term.is_preferred::integer,
                term.is_loose::integer,
                (term.id < 0)::integer,
                aligned.is_opposed::integer
            ]::real[] || _termvec_disagreements(said, term.marks))::vector,
            term.marks, term.is_loose, aligned
        )::_termvec_evidence_row;
    end loop;
end
$$;
